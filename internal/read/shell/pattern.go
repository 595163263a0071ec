package shell

import (
	"regexp"
	"strings"
)

// Pieces of a regular expression for a command line.
const (
	// AnyWords matches any further words of the same command.
	AnyWords = `(?:\s+[^\s;&|]+)*?`
	// NameEnd matches the end of an option or a variable name, which "=" may follow.
	NameEnd = `(?:[\s;)=]|$)`

	wordStart = `(?:^|[\s;&|(])`
	wordEnd   = `(?:[\s;)]|$)`
)

// Pattern is a regular expression for a command with some words in a row, and then some options anywhere.
func Pattern(words []string, options ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = regexp.QuoteMeta(word)
	}
	pattern := wordStart + strings.Join(quoted, `\s+`)
	for _, option := range options {
		pattern += AnyWords + `\s+` + regexp.QuoteMeta(option)
	}
	if last := words[len(words)-1]; len(options) > 0 || isOption(last) || last == strings.ToUpper(last) {
		return pattern + NameEnd
	}
	return pattern + wordEnd
}

// PatternOf is Pattern for the words of a string.
func PatternOf(typed string) string { return Pattern(strings.Fields(typed)) }
