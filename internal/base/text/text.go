// Package text decodes text files, and prepares text for comparing and showing.
package text

import "strings"

// ContainsAny reports whether s holds one of the parts.
func ContainsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}

// HasAnyPrefix reports whether s starts with one of the prefixes.
func HasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		// Comparing the first byte rejects most prefixes without a call.
		if prefix == "" || s != "" && s[0] == prefix[0] && strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

// ClauseEnd returns the length of the first clause of s. A clause ends after a newline, or after one of the stops that
// whitespace follows.
func ClauseEnd(s, stops string) int {
	for i := range len(s) - 1 {
		if s[i] == '\n' || s[i+1] <= ' ' && strings.IndexByte(stops, s[i]) >= 0 {
			return i + 1
		}
	}
	return len(s)
}

// List is a set of words kept as the text of a data file, blank-separated.
// Searching it in place costs the hook less than building a map at start-up.
type List string

// Has reports whether word is in the list.
func (l List) Has(word string) bool {
	return HasWord(string(l), word, func(c byte) bool { return c > ' ' })
}

// HasWord reports whether s holds word, with no byte that isInWord accepts on either side of it.
func HasWord(s, word string, isInWord func(byte) bool) bool {
	for from := 0; word != ""; {
		at := strings.Index(s[from:], word)
		if at < 0 {
			break
		}
		start, end := from+at, from+at+len(word)
		if (start == 0 || !isInWord(s[start-1])) && (end == len(s) || !isInWord(s[end])) {
			return true
		}
		from = start + 1
	}
	return false
}

// IsWordByte is true of the bytes that \w matches: ASCII letters, digits and the underscore.
func IsWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// Set returns the words as a map, for a list that is searched very often.
func (l List) Set() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(string(l)) {
		set[word] = true
	}
	return set
}

// Section returns the list under the line "[name]" of a data file. It ends at
// the next blank line, so comments stand above the heading.
func Section(file, name string) List {
	_, rest, found := strings.Cut(file, "\n["+name+"]\n")
	if !found {
		panic("embedded word list has no section " + name)
	}
	body, _, _ := strings.Cut(rest, "\n\n")
	return List(body)
}

// LineAt returns the 1-based line that holds the offset.
func LineAt(s string, offset int) int {
	return 1 + strings.Count(s[:max(0, min(offset, len(s)))], "\n")
}

// LineEnd returns the line end that s uses.
func LineEnd(s string) string {
	switch {
	case strings.Contains(s, "\r\n"):
		return "\r\n"
	case strings.Contains(s, "\r") && !strings.Contains(s, "\n"):
		return "\r"
	}
	return "\n"
}
