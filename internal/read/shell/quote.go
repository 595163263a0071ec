package shell

import (
	"strings"
)

// Quote makes s one word for a POSIX shell.
func Quote(s string) string {
	if IsPlain(s) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// Join quotes words into a command line.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = Quote(word)
	}
	return strings.Join(quoted, " ")
}

// IsPlain reports whether s means the same with and without quotes.
func IsPlain(s string) bool {
	return s != "" && !strings.ContainsFunc(s, needsQuotes)
}

func needsQuotes(r rune) bool {
	const special = "!\"#$&'()*;<>?[\\]^`{|}~\x7f"
	return r <= ' ' || strings.ContainsRune(special, r)
}
