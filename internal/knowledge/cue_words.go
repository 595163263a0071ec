package knowledge

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"jardim/internal/base/text"
)

// boundary is the marker that splitWords puts before and after each clause.
const boundary = "^"

// wordList is a text prepared for matching.
type wordList []string

// splitWords returns the folded words of a text, with a boundary marker around each clause.
func splitWords(s string) wordList {
	const bytesPerWord = 5
	s = fold(s)
	words := make(wordList, 1, len(s)/bytesPerWord+2)
	words[0] = boundary
	start := 0 // of the current word; equal to i between words
	for i, r := range s {
		if isWordRune(r) || r == '-' && opensOption(s, start, i) {
			continue
		}
		if start < i && s[i-1] != '-' {
			words = append(words, s[start:i])
		}
		start = i + utf8.RuneLen(r)
		if r == '?' {
			words = append(words, "?")
		}
		if endsClause(s, i, r) {
			words = words.withBoundary()
		}
	}
	if start < len(s) && s[len(s)-1] != '-' {
		words = append(words, s[start:])
	}
	return words.withBoundary()
}

// withBoundary appends a boundary unless the list already ends with one.
func (w wordList) withBoundary() wordList {
	if w[len(w)-1] == boundary {
		return w
	}
	return append(w, boundary)
}

var contractions = strings.NewReplacer("n't", "nt", "t's", "ts", "u're", "ure", "i'm", "im")

// fold is text.Fold that also removes the apostrophe of contractions, which people type both ways.
func fold(s string) string {
	s = strings.ReplaceAll(text.Fold(s), "’", "'")
	if !strings.Contains(s, "'") {
		return s
	}
	return contractions.Replace(s)
}

func isWordRune(r rune) bool {
	if r > unicode.MaxASCII {
		return unicode.IsLetter(r)
	}
	return 'a' <= r && r <= 'z' || '0' <= r && r <= '9'
}

// opensOption reports whether the dash at s[i] is the first or the second of an option.
func opensOption(s string, wordStart, i int) bool {
	if wordStart < i {
		return s[wordStart:i] == "-"
	}
	return i == 0 || strings.IndexByte(" `'\"(", s[i-1]) >= 0
}

// endsClause reports whether r, at s[i], ends a clause. The dot in a.py and the colon in host:80 do not.
func endsClause(s string, i int, r rune) bool {
	switch r {
	case '\n', ',', '—', '…':
		return true
	case '.', ';', ':', '!', '?':
		return i+1 >= len(s) || s[i+1] <= ' '
	}
	return false
}
