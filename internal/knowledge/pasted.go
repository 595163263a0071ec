package knowledge

import (
	"strings"
	"unicode"

	"jardim/internal/base/text"
)

const fence = "```"

// withoutPasted drops what was pasted into a message: code, logs and quotations.
func withoutPasted(message string) string {
	var kept []string
	var fenced, pasted bool
	for line := range strings.SplitSeq(message, "\n") {
		trimmed := strings.TrimSpace(line)
		switch {
		case strings.Count(trimmed, fence)%2 == 1:
			if !fenced {
				before, _, _ := strings.Cut(trimmed, fence)
				kept = append(kept, before)
			}
			fenced = !fenced
		case trimmed == "":
			pasted = false
		case fenced, pasted:
			continue
		case looksPasted(line):
			// Pasted text continues to the next blank line, but a reply can directly follow a quotation.
			pasted = trimmed[0] != '>'
		default:
			kept = append(kept, trimmed)
		}
	}
	return strings.TrimSpace(strings.Join(kept, "\n"))
}

// pasteOpenings begin a line of a terminal, a diff, a quotation or an error.
var pasteOpenings = []string{
	"$ ", "❯", "➜", ">", "#", "{", "|", "+", "@@", "===", "---", "⎿", "●",
	"Traceback", "Error:", "error:", "ERROR", "FAIL", "fatal:", "panic:", "npm ", "warning:",
}

func looksPasted(line string) bool {
	indented := text.HasAnyPrefix(line, "    ", "\t")
	if indented || text.HasAnyPrefix(strings.TrimSpace(line), pasteOpenings...) {
		return true
	}
	return opensLikeALog(line) || isFullOfSymbols(line)
}

func opensLikeALog(line string) bool {
	first, _, _ := strings.Cut(line, " ")
	exception := strings.HasSuffix(first, "Error:")
	placeOrTime := strings.Count(first, ":") >= 2 && !strings.Contains(first, "//")
	tag := strings.HasPrefix(first, "[") && first != "[Image"
	return exception || placeOrTime || tag
}

func isFullOfSymbols(line string) bool {
	const tooShortToTell, percent = 20, 40
	symbols := 0
	for _, r := range line {
		isCommonest := 'a' <= r && r <= 'z' || r == ' '
		if !isCommonest && !unicode.IsLetter(r) && !unicode.IsSpace(r) && !strings.ContainsRune(".,!?'", r) {
			symbols++
		}
	}
	return len(line) > tooShortToTell && symbols*100 > len(line)*percent
}

// withoutQuotes replaces quoted text and code spans with "x", because they are not the user's own statement.
func withoutQuotes(s string) string {
	for _, quote := range [...]string{"`", `"`} {
		parts := strings.Split(s, quote)
		if len(parts)%2 == 0 {
			continue // a quote is not closed
		}
		for i := 1; i < len(parts); i += 2 {
			parts[i] = "x"
		}
		s = strings.Join(parts, " ")
	}
	return s
}
