package pattern

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// keywords are words of which every match of a pattern contains at least one.
type keywords struct {
	words   []string // nil if there is no telling
	anyCase bool     // the words are then in lower case
}

// keywordsOf reads the source directly, because parsing 50 patterns would cost
// the hook more than all its other work.
func keywordsOf(source string) keywords {
	source, anyCase := strings.CutPrefix(source, "(?i)")
	if anyCase && !text.IsASCII(source) {
		return keywords{}
	}
	words, rest := alternatives(source)
	if rest != "" {
		return keywords{}
	}
	if anyCase {
		for i := range words {
			words[i] = strings.ToLower(words[i])
		}
	}
	return keywords{words: words, anyCase: anyCase}
}

func (k keywords) foundIn(s string) bool {
	if k.words == nil {
		return true
	}
	if k.anyCase {
		s = strings.ToLower(s)
	}
	return text.ContainsAny(s, k.words...)
}

// unreadable is left over when the scan meets syntax that it does not know.
const unreadable = "?"

// alternatives reads up to an unmatched ")" or the end. One branch without keywords leaves the whole without.
func alternatives(s string) (words []string, rest string) {
	words, s = sequence(s)
	for strings.HasPrefix(s, "|") {
		var branch []string
		branch, s = sequence(s[1:])
		if words == nil || branch == nil {
			words = nil
		} else {
			words = append(words, branch...)
		}
	}
	return words, s
}

// sequence returns the most selective requirement of one branch: a run of literal characters, or a group's keywords.
func sequence(s string) (words []string, rest string) {
	var best requirement
	run := make([]byte, 0, 64)
	for s != "" && s[0] != '|' && s[0] != ')' {
		if letters := unrepeatedLetters(s); letters > 0 {
			run = append(run, s[:letters]...)
			s = s[letters:]
		}
		literal, inner, size := item(s)
		if size == unreadableItem {
			return nil, unreadable
		}
		var times repetition
		times, s = repetitionOf(s[size:])
		if times != maybeNever {
			run = append(run, literal...)
			best.offerGroup(inner)
		}
		if literal == "" || times != once {
			best.offerRun(run)
			run = run[:0]
		}
	}
	best.offerRun(run)
	return best.words, s
}

// unrepeatedLetters counts the leading letters that another letter follows, and so no quantifier.
// Most of a pattern is such letters, and taking them at once is what makes the scan cheap.
func unrepeatedLetters(s string) int {
	const lowerCaseBit = 0x20
	letters := 0
	for letters < len(s) && 'a' <= s[letters]|lowerCaseBit && s[letters]|lowerCaseBit <= 'z' {
		letters++
	}
	return max(0, letters-1)
}

// unreadableItem is the size of an item whose syntax the scan does not know.
const unreadableItem = -1

// item reads an atom, with the literal text that it stands for if any, or a group, with its keywords if any.
func item(s string) (literal string, inner []string, size int) {
	switch s[0] {
	case '(':
		inner, size = group(s)
		return "", inner, size
	case '\\':
		literal, size = escape(s)
		return literal, nil, size
	case '[':
		size = classSize(s)
		if s[size-1] != ']' {
			return "", nil, unreadableItem
		}
		return "", nil, size
	case '.', '^', '$':
		return "", nil, 1
	case '*', '+', '?':
		return "", nil, unreadableItem
	}
	size = atomSize(s)
	return s[:size], nil, size
}

func escape(s string) (literal string, size int) {
	const (
		takeMore    = "xuUNpP0123456789" // as in \x41 or \p{L}
		punctuation = `.-/\|()[]{}*+?^$ "'=:&;<>#@~`
	)
	size = atomSize(s)
	escaped := s[1:size]
	switch {
	case escaped == "" || strings.Contains(takeMore, escaped):
		return "", unreadableItem
	case strings.Contains(punctuation, escaped):
		return escaped, size
	}
	return "", size
}

func group(s string) (words []string, size int) {
	body, required := groupBody(s)
	words, rest := alternatives(body)
	if !strings.HasPrefix(rest, ")") {
		return nil, unreadableItem
	}
	if !required {
		words = nil
	}
	return words, len(s) - len(rest) + len(")")
}

// groupBody skips a group's opening, and says whether the text must contain its body.
func groupBody(s string) (body string, required bool) {
	switch {
	case !strings.HasPrefix(s, "(?"):
		return s[len("("):], true
	case strings.HasPrefix(s, "(?:"):
		return s[len("(?:"):], true
	case text.HasAnyPrefix(s, "(?=", "(?!"):
		return s[len("(?="):], false
	case text.HasAnyPrefix(s, "(?<=", "(?<!"):
		return s[len("(?<="):], false
	}
	return "", false
}

// repetition is how often an item is sure to be in a match.
type repetition int

const (
	once repetition = iota
	atLeastOnce
	maybeNever
)

// repetitionOf reads the quantifier that s starts with, if any, lazy or possessive as it may be.
func repetitionOf(s string) (times repetition, rest string) {
	size := quantifierSize(s)
	if size == 0 {
		return once, s
	}
	rest = s[size:]
	if strings.HasPrefix(rest, "?") || strings.HasPrefix(rest, "+") {
		rest = rest[1:]
	}
	if s[0] == '+' {
		return atLeastOnce, rest
	}
	return maybeNever, rest
}

// A requirement is the best keywords offered so far: those whose shortest word is the longest.
type requirement struct {
	words    []string
	shortest int
}

// minKeyword is the length below which a word is in too many commands to save any work.
const minKeyword = 2

func (r *requirement) offerRun(run []byte) {
	if len(run) >= minKeyword && len(run) > r.shortest {
		*r = requirement{words: []string{string(run)}, shortest: len(run)}
	}
}

func (r *requirement) offerGroup(words []string) {
	if words == nil {
		return
	}
	shortest := len(slices.MinFunc(words, func(a, b string) int { return len(a) - len(b) }))
	if shortest > r.shortest {
		*r = requirement{words: words, shortest: shortest}
	}
}
