package pattern

import (
	"strings"
	"unicode/utf8"
)

// atomSize measures the escape, the character class or the one character that s starts with.
func atomSize(s string) int {
	switch s[0] {
	case '\\':
		_, size := utf8.DecodeRuneInString(s[1:])
		return 1 + size
	case '[':
		return classSize(s)
	}
	_, size := utf8.DecodeRuneInString(s)
	return size
}

// classSize measures a character class. One that is never closed takes all of s.
func classSize(s string) int {
	first := len("[")
	if strings.HasPrefix(s, "[^") {
		first = len("[^")
	}
	for i := first; i < len(s); i++ {
		switch {
		case s[i] == '\\':
			i++
		case s[i] == ']' && i > first: // a "]" right after the opening is a literal
			return i + 1
		}
	}
	return len(s)
}

// quantifierSize measures the *, +, ? or {m,n} that s starts with, if any.
func quantifierSize(s string) int {
	if s == "" {
		return 0
	}
	switch s[0] {
	case '*', '+', '?':
		return 1
	case '{':
		end := strings.IndexByte(s, '}')
		if end > 1 && strings.Trim(s[1:end], "0123456789,") == "" {
			return end + 1
		}
	}
	return 0
}

// groupSize measures the group that s starts with. One that is never closed takes all of s.
func groupSize(s string) int {
	depth := 0
	for at := 0; at < len(s); at += atomSize(s[at:]) {
		switch s[at] {
		case '(':
			depth++
		case ')':
			depth--
			if depth == 0 {
				return at + 1
			}
		}
	}
	return len(s)
}
