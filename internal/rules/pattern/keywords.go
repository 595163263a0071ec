package pattern

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// keywords are words of which every match of a pattern contains at least one.
type keywords struct {
	words   []string // nil if none are known
	anyCase bool     // the words are then in lower case
}

// keywordsOf scans the source by hand, because parsing 50 patterns would take the hook longer than all its other work.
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

// unreadable is returned as the rest of the source when the scan meets unknown syntax.
const unreadable = "?"

// alternatives reads up to an unmatched ")" or the end. It returns no keywords if any branch has none.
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

// sequence returns the most selective keywords of one branch: a run of literal characters, or a group's keywords.
func sequence(s string) (words []string, rest string) {
	var run []byte
	for s != "" && s[0] != '|' && s[0] != ')' {
		literal, inner, size := item(s)
		if size == unreadableItem {
			return nil, unreadable
		}
		var times repetition
		times, s = repetitionOf(s[size:])
		if times != optional {
			run = append(run, literal...)
			words = moreSelective(words, inner...)
		}
		if literal == "" || times != once {
			words = moreSelective(words, string(run))
			run = run[:0]
		}
	}
	return moreSelective(words, string(run)), s
}

// unreadableItem is the size of an item whose syntax the scan does not know.
const unreadableItem = -1

// item reads one atom or group. It returns the atom's literal text or the group's keywords, if there are any.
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
		multiByte   = "xuUNpP0123456789" // as in \x41 or \p{L}
		punctuation = `.-/\|()[]{}*+?^$ "'=:&;<>#@~`
	)
	size = atomSize(s)
	escaped := s[1:size]
	switch {
	case escaped == "" || strings.Contains(multiByte, escaped):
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

// repetition is how many times an item must appear in a match.
type repetition int

const (
	once repetition = iota
	atLeastOnce
	optional
)

// repetitionOf reads the quantifier at the start of s, if any, with its lazy or possessive suffix.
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
	return optional, rest
}

// minKeyword is the length below which a word is in too many commands to save any work.
const minKeyword = 2

// moreSelective returns the list whose shortest word is longer, or best in a tie.
func moreSelective(best []string, other ...string) []string {
	if shortest(other) > max(shortest(best), minKeyword-1) {
		return other
	}
	return best
}

func shortest(words []string) int {
	if words == nil {
		return 0
	}
	return len(slices.MinFunc(words, func(a, b string) int { return len(a) - len(b) }))
}
