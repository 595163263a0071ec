package text

import "strings"

// LineAt returns the 1-based line that holds the offset.
func LineAt(s string, offset int) int {
	return 1 + strings.Count(s[:max(0, min(offset, len(s)))], "\n")
}

// LineEnd returns the line end that s uses.
func LineEnd(s string) string {
	switch {
	case strings.Contains(s, "\r\n"):
		return "\r\n"
	case strings.Contains(s, "\r") && !strings.Contains(s, "\n"):
		return "\r"
	}
	return "\n"
}
