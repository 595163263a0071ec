package group

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// label matches a prefix that only identifies a lesson: a ticket's number, or a heading written as a slug.
var label = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:#\d+:? |[a-z0-9]+(?:[-_][a-z0-9]+){2,} — )`)
})

// clauseEnd captures the punctuation that ends a clause. A full stop after a short word is taken for an abbreviation.
var clauseEnd = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("( — |; )|(?:\\pL{4}|[0-9)\"`])(\\. )")
})

// headline shortens a lesson to a title, at the end of a clause if one is long enough and fits.
func headline(problem string) string {
	const enough = 45 // characters; a shorter clause often only says where it happened
	if rest := label().ReplaceAllString(problem, ""); utf8.RuneCountInString(rest) >= enough {
		problem = rest
	}
	best := Shorten(problem, TitleLimit)
	if best == problem {
		return best
	}
	for _, at := range clauseEnd().FindAllStringSubmatchIndex(problem, -1) {
		clause := problem[:max(at[2], at[4])]
		length := utf8.RuneCountInString(clause)
		if length > TitleLimit {
			break
		}
		if length >= enough && isClosed(clause) {
			best = clause
		}
	}
	return best
}

// isClosed is true of a text that ends outside code, quotes and brackets.
func isClosed(s string) bool {
	for _, pair := range [...][2]string{{"(", ")"}, {"[", "]"}, {"“", "”"}, {"«", "»"}} {
		if strings.Count(s, pair[0]) > strings.Count(s, pair[1]) {
			return false
		}
	}
	return !hasOpenSpan(s) && strings.Count(s, `"`)%2 == 0
}
