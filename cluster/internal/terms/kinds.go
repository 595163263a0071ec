package terms

import (
	"strings"
	"unicode"

	"jardim/internal/base/text"
)

const digits = "0123456789"

// statusCodes are the numbers, from HTTP and the shell, that say what went wrong.
const statusCodes = text.List("400 401 403 404 409 413 422 429 502 503 504 124 126 127 137 139 143 144")

// isQuantity reports whether a word is a number, with or without a short unit: 30, 5s, 390px.
func isQuantity(word string) bool {
	const longestUnit = 2
	unit := strings.TrimLeft(word, digits)
	return len(unit) < len(word) && len(unit) <= longestUnit
}

// isCode reports whether s is an option, an error name or an identifier. Files and paths do not count: they say where
// a mistake happened, not what it was.
func isCode(s string) bool {
	const shortest, longest, shortestErrno = 2, 40, 6
	if len(s) < shortest || len(s) > longest || strings.ContainsAny(s, "/.") {
		return false
	}
	if s[0] == '-' {
		option := strings.TrimLeft(s, "-")
		return option != "" && unicode.IsLetter(rune(option[0]))
	}
	identifier := strings.Contains(s, "_")
	exception := strings.HasSuffix(s, "Error") || strings.HasSuffix(s, "Exception")
	errno := len(s) >= shortestErrno && s[0] == 'E' && s == strings.ToUpper(s)
	return identifier || exception || errno
}
