package pattern

import (
	"strings"
	"unicode/utf8"

	"jardim/internal/base/text"
)

// keywords returns words of which every match contains at least one, or nil if
// it cannot tell. It reads the source directly because parsing 50 patterns
// would cost the hook more than all its other work.
func keywords(source string) (words []string, anyCase bool) {
	source, anyCase = strings.CutPrefix(source, "(?i)")
	words, rest := alternatives(source)
	if rest != "" || anyCase && !text.IsASCII(source) {
		return nil, false
	}
	for i := range words {
		if anyCase {
			words[i] = strings.ToLower(words[i])
		}
	}
	return words, anyCase
}

// unreadable is left over when the scan meets syntax that it does not know.
const unreadable = "?"

// alternatives reads up to an unmatched ")" or the end.
func alternatives(s string) (words []string, rest string) {
	known := true
	for {
		var branch []string
		branch, s = sequence(s)
		known = known && branch != nil
		if words == nil {
			words = branch
		} else {
			words = append(words, branch...)
		}
		if !strings.HasPrefix(s, "|") {
			break
		}
		s = s[1:]
	}
	if !known {
		words = nil
	}
	return words, s
}

// sequence returns the most selective requirement of one branch.
func sequence(s string) (best []string, rest string) {
	bestSize := 1
	offer := func(words ...string) {
		size := 0
		for i, word := range words {
			if i == 0 || len(word) < size {
				size = len(word)
			}
		}
		if size > bestSize {
			best, bestSize = append([]string(nil), words...), size
		}
	}
	var buffer [64]byte
	run := buffer[:0]
	flush := func() {
		if len(run) > bestSize {
			offer(string(run))
		}
		run = run[:0]
	}
	for s != "" && s[0] != '|' && s[0] != ')' {
		if c := s[0] | 0x20; c >= 'a' && c <= 'z' && len(s) > 1 && s[1]|0x20 >= 'a' && s[1]|0x20 <= 'z' {
			run, s = append(run, s[0]), s[1:] // a letter with no quantifier after it
			continue
		}
		var literal string
		var inner []string
		if s[0] == '(' {
			body, required := groupBody(s)
			if inner, s = alternatives(body); !strings.HasPrefix(s, ")") {
				return nil, unreadable
			}
			if s = s[1:]; !required {
				inner = nil
			}
		} else {
			atom := s[:atomSize(s)]
			s = s[len(atom):]
			switch {
			case atom[0] == '\\' && (len(atom) == 1 || strings.Contains("xuUNpP0123456789", atom[1:])),
				atom[0] == '[' && !strings.HasSuffix(atom, "]"), quantifierSize(atom) > 0:
				return nil, unreadable
			case atom[0] == '\\' && strings.Contains(`.-/\|()[]{}*+?^$ "'=:&;<>#@~`, atom[1:]):
				literal = atom[1:]
			case strings.IndexByte(`\[.^$`, atom[0]) < 0:
				literal = atom
			}
		}
		repeat := quantifierSize(s)
		if repeat == 0 || s[0] == '+' {
			run = append(run, literal...)
			if inner != nil {
				offer(inner...)
			}
		}
		if literal == "" || repeat > 0 {
			flush()
		}
		if s = s[repeat:]; repeat > 0 && text.HasAnyPrefix(s, "?", "+") {
			s = s[1:]
		}
	}
	flush()
	return best, s
}

// groupBody skips a group's opening, and says whether the text must contain its body.
func groupBody(s string) (body string, required bool) {
	switch {
	case !strings.HasPrefix(s, "(?"):
		return s[1:], true
	case strings.HasPrefix(s, "(?:"):
		return s[3:], true
	case text.HasAnyPrefix(s, "(?=", "(?!"):
		return s[3:], false
	case text.HasAnyPrefix(s, "(?<=", "(?<!"):
		return s[4:], false
	}
	return "", false
}

// atomSize measures an escape, a character class or one character.
func atomSize(s string) int {
	switch s[0] {
	case '\\':
		_, size := utf8.DecodeRuneInString(s[1:])
		return 1 + size
	case '[':
		i := 1
		if strings.HasPrefix(s, "[^") {
			i++
		}
		for first := i; i < len(s); i++ {
			if s[i] == '\\' {
				i++
			} else if s[i] == ']' && i > first {
				return i + 1
			}
		}
		return len(s)
	}
	_, size := utf8.DecodeRuneInString(s)
	return size
}

func quantifierSize(s string) int {
	if s == "" {
		return 0
	}
	switch s[0] {
	case '*', '+', '?':
		return 1
	case '{':
		if end := strings.IndexByte(s, '}'); end > 1 && strings.Trim(s[1:end], "0123456789,") == "" {
			return end + 1
		}
	}
	return 0
}

// Keywords returns words of which every match contains at least one, or nil.
// They are exact in case.
func (p *Pattern) Keywords() []string {
	if p.anyCase {
		return nil
	}
	return p.keywords
}
