package shell

import (
	"strings"

	"jardim/internal/base/text"
)

// IsProse reports whether the i-th word is a message or a search text, which the call does not run.
func (c Call) IsProse(i int) bool {
	if len(c.Programs) == 0 || i <= c.realProgram() {
		return false
	}
	program := c.Program()
	word := c.Words[i]
	switch {
	case Printers.Has(program):
		return true
	case messageOptions.Has(c.Words[i-1].Value):
		// Outside git, a bare word after -m is more often a name, as in "python -m pytest".
		return word.Source != word.Value || program == "git"
	case isMessageWithItsOption(word):
		return true
	case Searchers.Has(program):
		return isSearchText(word, c.Words[c.realProgram()+1:i])
	}
	return false
}

// isMessageWithItsOption is true of --message=text and -m"text".
func isMessageWithItsOption(word Word) bool {
	option, _, joined := strings.Cut(word.Value, "=")
	if joined && messageOptions.Has(option) {
		return true
	}
	return text.HasAnyPrefix(word.Source, `-m"`, "-m'")
}

// isSearchText reports whether an argument of a program like grep is the text to search for.
func isSearchText(word Word, before []Word) bool {
	if len(before) > 0 {
		previous := before[len(before)-1].Value
		if previous == "-e" || previous == "--" {
			return true
		}
	}
	// The first operand is the pattern. A later one is a file, unless it does not look like one.
	const maxOptions = 100
	for _, earlier := range before[:min(len(before), maxOptions)] {
		if !strings.HasPrefix(earlier.Source, "-") {
			return strings.ContainsAny(word.Value, " |")
		}
	}
	return !strings.HasPrefix(word.Source, "-")
}
