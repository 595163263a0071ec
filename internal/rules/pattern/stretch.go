package pattern

import "strings"

// Stretch is a lower-case substring that every match contains.
type Stretch struct {
	Text string
	// Opens means that no ASCII letter or digit comes right before Text, and Closes that none comes right after.
	Opens, Closes bool
}

// Cut splits a stretch at the separators, which must not be letters or digits.
func (s Stretch) Cut(separators string) (parts []Stretch) {
	for rest, opens := s.Text, s.Opens; rest != ""; opens = true {
		end := strings.IndexAny(rest, separators)
		if end < 0 {
			return append(parts, Stretch{Text: rest, Opens: opens, Closes: s.Closes})
		}
		if end > 0 {
			parts = append(parts, Stretch{Text: rest[:end], Opens: opens, Closes: true})
		}
		rest = rest[end+1:]
	}
	return parts
}

// IsIn reports whether the stretch is in a lower-case text, which may be a command as it was typed.
func (s Stretch) IsIn(lower string) bool {
	if s.Text == "" {
		return true
	}
	for from := 0; ; from++ {
		at := strings.Index(lower[from:], s.Text)
		if at < 0 {
			return false
		}
		from += at
		if (!s.Opens || s.opensAfter(lower[:from])) && (!s.Closes || s.closesBefore(lower[from+len(s.Text):])) {
			return true
		}
	}
}

func (s Stretch) opensAfter(before string) bool {
	first, last := s.Text[0], len(before)-1
	switch {
	case first == '>': // ">" needs no blank before it, but " 2>" is a different redirection
		return !strings.HasSuffix(before, " 2")
	case last < 0, first != '-' && !isAlphanumeric(first):
		return true
	}
	isEscape := last > 0 && (before[last-1] == '\\' || before[last-1] == '`') // such as \n
	return isEscape || !isAlphanumeric(before[last])
}

func (s Stretch) closesBefore(after string) bool {
	return after == "" || !isAlphanumeric(s.Text[len(s.Text)-1]) || !isAlphanumeric(after[0])
}

func isAlphanumeric(c byte) bool {
	return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || 'A' <= c && c <= 'Z'
}
