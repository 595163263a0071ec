package rules

import (
	"strings"

	"jardim/internal/base/text"
)

// This file guesses a pattern's intent from its source. People write patterns for the raw command line, and these
// tests decide how to search the parsed line to the same effect.

// needsVerbatim reports whether a pattern has quotes, or a program's folder or ending, which a normalised view lacks.
func needsVerbatim(source string) bool {
	return text.ContainsAny(source, `"`, "'", "bin/", `.exe`, `.cmd`)
}

// looksAhead reports whether a pattern has a lookahead over the rest of the line.
func looksAhead(source string) bool {
	return text.ContainsAny(source, "(?!.", "(?![^", `(?![\s\S]`, "(?=.")
}

// looksBack reports whether a pattern depends on the text before its match.
func looksBack(source string) bool { return text.ContainsAny(source, lineLacks, "(?<!", "(?<=") }

// lineLacks starts a pattern that requires something to be absent from the whole line.
const lineLacks = "^(?!"

// isAnchored reports whether a pattern must match at the start of a command.
func isAnchored(source string) bool {
	if strings.Contains(source, `\A`) {
		return true
	}
	hasCaret := strings.Contains(strings.ReplaceAll(source, "[^", ""), "^")
	return hasCaret && !strings.Contains(source, lineLacks)
}

// endsAtWordBoundary is true of a pattern such as mkfs\b, which a dot or a digit may follow.
func endsAtWordBoundary(source string) bool { return strings.HasSuffix(source, `\b`) }

// spansCommands is true of a pattern that names a later program, or an operator that leads to one.
func spansCommands(source, laterProgram string) bool {
	// These classes only say where one command starts or ends.
	for _, boundary := range [...]string{"[;&|(]", "[;&|]", "[^;&|]", "[^|;&]", "[^|&;]"} {
		source = strings.ReplaceAll(source, boundary, "")
	}
	return strings.Contains(source, laterProgram) || text.ContainsAny(source, "&", ";", `\|`, "[|")
}
