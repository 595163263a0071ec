package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// StripEscapes removes terminal colour, cursor and title sequences.
func StripEscapes(s string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(s, "\x1b")
		if !found {
			if out.Len() == 0 {
				return s
			}
			return out.String() + s
		}
		out.WriteString(before)
		s = rest[escapeLength(rest):]
	}
}

// escapeLength measures the sequence that follows an ESC.
func escapeLength(s string) int {
	last := -1
	switch {
	case strings.HasPrefix(s, "["): // parameters, then a final letter
		last = 1 + strings.IndexFunc(s[1:], func(r rune) bool { return r < ' ' || r > '?' })
	case strings.HasPrefix(s, "]"): // a title or a link
		last = strings.IndexAny(s, "\a\\\n")
	case strings.HasPrefix(s, "(B"):
		last = 1
	}
	if last >= 0 && (s[last] == '\n' || s[last] >= utf8.RuneSelf) {
		return last // the sequence is incomplete, so keep this character
	}
	return last + 1
}

// Line puts text on one line, without escape sequences, control characters or invisible characters.
func Line(s string) string {
	s = strings.Map(printable, StripEscapes(s))
	if !strings.Contains(s, "  ") {
		return strings.TrimSpace(s)
	}
	return strings.Join(strings.Fields(s), " ")
}

// printable maps blanks to a space, and controls and invisible marks to nothing.
func printable(r rune) rune {
	switch {
	case r >= ' ' && r <= '~':
		return r
	case unicode.IsSpace(r):
		return ' '
	case unicode.IsControl(r), isInvisible(r):
		return -1
	}
	return r
}

// Visible removes invisible characters, which a person cannot see but a model can read.
func Visible(s string) string {
	return strings.Map(func(r rune) rune {
		if isInvisible(r) {
			return -1
		}
		return r
	}, s)
}

// isInvisible excludes the two joiners and the two variation selectors that emoji and some scripts need.
func isInvisible(r rune) bool {
	const kept = "\u200c\u200d\ufe0e\ufe0f"
	return r >= utf8.RuneSelf && !strings.ContainsRune(kept, r) &&
		unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// Cut shortens s to at most limit characters, between words where it can.
func Cut(s string, limit int) string {
	if len(s) <= limit || len(s) <= utf8.UTFMax*limit && utf8.RuneCountInString(s) <= limit {
		return s
	}
	end := asciiLength(s[:max(0, limit-1)])
	for range limit - 1 - end {
		_, size := utf8.DecodeRuneInString(s[end:])
		end += size
	}
	if space := strings.LastIndexByte(s[:end], ' '); space > end*2/3 {
		end = space
	}
	return strings.TrimRight(s[:end], " ,;:") + "…"
}

// HidesText reports whether [Line] would leave out anything of s but blanks.
func HidesText(s string) bool { return Line(s) != strings.Join(strings.Fields(s), " ") }
