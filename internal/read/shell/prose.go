package shell

import (
	"strings"

	"jardim/internal/base/text"
)

// IsProse reports whether the i-th word is text for a person or a search, not an order.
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

// isSearchText judges a searcher's argument by the arguments before it.
func isSearchText(word Word, before []Word) bool {
	if len(before) > 0 {
		previous := before[len(before)-1].Value
		if previous == "-e" || previous == "--" {
			return true
		}
	}
	// The first operand is the pattern. A later one is a file, unless it does not look like one.
	const mostOptions = 100
	for _, earlier := range before[:min(len(before), mostOptions)] {
		if !strings.HasPrefix(earlier.Source, "-") {
			return strings.ContainsAny(word.Value, " |")
		}
	}
	return !strings.HasPrefix(word.Source, "-")
}
