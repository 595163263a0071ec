package rules

import (
	"strings"

	"jardim/internal/base/text"
)

// What a pattern's author meant, as far as its source shows. Rules are written as if for the raw command line, and
// these tell how to search a parsed one to the same effect.

// needsVerbatim is true of a pattern that speaks of quotes, or of a program's folder or ending.
func needsVerbatim(source string) bool {
	return text.ContainsAny(source, `"`, "'", "bin/", `.exe`, `.cmd`)
}

// looksAhead is true of a pattern that asks about the rest of the line.
func looksAhead(source string) bool {
	return text.ContainsAny(source, "(?!.", "(?![^", `(?![\s\S]`, "(?=.")
}

// looksBack is true of a pattern that asks about what comes before its match.
func looksBack(source string) bool { return text.ContainsAny(source, lineLacks, "(?<!", "(?<=") }

// lineLacks starts a pattern that asks for something to be absent from the whole line.
const lineLacks = "^(?!"

// isAnchored is true of a pattern that asks for the start of a command.
func isAnchored(source string) bool {
	if strings.Contains(source, `\A`) {
		return true
	}
	hasCaret := strings.Contains(strings.ReplaceAll(source, "[^", ""), "^")
	return hasCaret && !strings.Contains(source, lineLacks)
}

// endsAtWordBoundary is true of a pattern such as mkfs\b, which a dot or a digit may follow.
func endsAtWordBoundary(source string) bool { return strings.HasSuffix(source, `\b`) }

// reachesOnPurpose is true of a pattern that names a later program, or an operator that leads to one.
func reachesOnPurpose(source, laterProgram string) bool {
	// These classes only say where one command starts or ends.
	for _, boundary := range [...]string{"[;&|(]", "[;&|]", "[^;&|]", "[^|;&]", "[^|&;]"} {
		source = strings.ReplaceAll(source, boundary, "")
	}
	return strings.Contains(source, laterProgram) || text.ContainsAny(source, "&", ";", `\|`, "[|")
}
