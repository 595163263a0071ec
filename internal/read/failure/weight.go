package failure

import (
	"strings"

	"jardim/internal/base/text"
)

// weight is how surely a line names the cause.
type weight int

const (
	chatter weight = iota
	plain
	weak
	diagnostic // file:line: message
	stated
	failedTest
	system
)

const (
	lineLimit = 300
	digits    = "0123456789"
)

func weigh(line string) weight {
	m := marks()
	lower := text.LowerASCII(InEnglish(withoutRunner(line[:min(len(line), lineLimit)])))
	_, byShell := shellComplaint(lower)
	switch {
	case byShell:
		return system
	case m.chatter.start(lower), saysNothing(lower):
		return chatter
	case isQuoted(lower):
		return plain
	case m.system.in(lower):
		return system
	case isFailedTest(lower):
		return failedTest
	case m.starts.start(lower), m.contains.in(lower):
		return stated
	case isDiagnostic(lower):
		return diagnostic
	case m.weak.in(lower):
		return weak
	}
	return plain
}

// saysNothing spots a bare verdict, a frame of a Go stack, and a line with no words.
func saysNothing(lower string) bool {
	isVerdict := lower == "fail" || lower == "error"
	return isVerdict || strings.Contains(lower, " +0x") || !strings.ContainsAny(lower, "aeiou")
}

// isQuoted spots source code, diffs and search hits, where "error" is only a word.
func isQuoted(line string) bool {
	isMarked := text.HasAnyPrefix(line, "+", "//", "#", "* ", "- ", `"`, "$ ", "> ")
	if isMarked || isStatement(line) {
		return true
	}
	afterNumber := strings.TrimLeft(line, digits)
	return len(afterNumber) < len(line) && text.HasAnyPrefix(afterNumber, "\t", " |", " │", "→", ": ", ":\t")
}

func isStatement(line string) bool {
	return text.HasAnyPrefix(line, "if ", "return ", "raise ", "const ", "func ", "def ") ||
		strings.HasSuffix(line, ";")
}

func isFailedTest(lower string) bool {
	switch {
	case text.HasAnyPrefix(lower, "--- fail:", "(fail)", "not ok ", "fail: test", "● ", "✕ ", "1) test "):
		return true
	case text.HasAnyPrefix(lower, "failed ", "fail "): // pytest, jest
		return text.ContainsAny(lower, "::", ".test.", ".spec.")
	}
	return strings.HasPrefix(lower, "test ") && strings.HasSuffix(lower, "... failed") // cargo
}

// isDiagnostic spots a compiler's or linter's "file.go:12:3: message".
func isDiagnostic(line string) bool {
	place, _, _ := strings.Cut(strings.TrimPrefix(line, "at "), " ")
	_, isPlace := fileOf(place)
	return isPlace && len(place) < len(line)
}

// fileOf returns the file of "file.go:12:3" or "file.ts(12,3)".
func fileOf(place string) (file string, ok bool) {
	file, position, _ := strings.Cut(strings.Replace(place, "(", ":", 1), ":")
	return file, position != "" && strings.Contains(file, ".") && strings.Trim(position, digits+":,)") == ""
}
