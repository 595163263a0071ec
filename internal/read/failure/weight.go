package failure

import (
	"strings"

	"jardim/internal/base/text"
)

// weight is how likely a line is to name the cause.
type weight int

const (
	noise weight = iota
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
	m := loadMarkers()
	line = withoutLogPrefix(line[:min(len(line), lineLimit)])
	lower := text.LowerASCII(line)
	lists := m.anywhere.in(lower)
	if lists&portugueseList != 0 {
		lower = text.LowerASCII(InEnglish(line))
		lists = m.anywhere.in(lower)
	}
	_, byShell := shellMessage(lower)
	switch {
	case byShell:
		return system
	case text.HasAnyPrefix(lower, m.noise...), isUninformative(lower), reportsZeroErrors(lower):
		return noise
	case isQuoted(lower):
		return plain
	case lists&systemList != 0:
		return system
	case isFailedTest(lower):
		return failedTest
	case text.HasAnyPrefix(lower, m.starts...), lists&statedList != 0:
		return stated
	case isDiagnostic(lower):
		return diagnostic
	case lists&weakList != 0:
		return weak
	}
	return plain
}

// isUninformative reports whether a line is only "fail" or "error", a frame of a Go stack, or has no words.
func isUninformative(lower string) bool {
	isVerdict := lower == "fail" || lower == "error"
	return isVerdict || strings.Contains(lower, " +0x") || !strings.ContainsAny(lower, "aeiou")
}

// reportsZeroErrors recognises the summary of a check that passed, as in "Found 0 errors".
func reportsZeroErrors(lower string) bool {
	if !text.ContainsAny(lower, "0 ", "no ", ": 0") {
		return false
	}
	const faults = text.List("error errors failed failure failures failing problem problems issue issues")
	words := strings.FieldsFunc(lower, text.IsSeparator)
	counted := false
	for i, word := range words {
		switch {
		case !faults.Has(word):
		case i > 0 && (words[i-1] == "0" || words[i-1] == "no"),
			word != "error" && text.ContainsAny(lower+" ", word+": 0 ", word+": 0,"):
			counted = true
		default:
			return false
		}
	}
	return counted
}

// isQuoted recognises source code, diffs and search hits, where "error" is only a word.
func isQuoted(line string) bool {
	if text.HasAnyPrefix(line, quotePrefixes...) || strings.HasSuffix(line, ";") {
		return true
	}
	return startsWithDigit(line) &&
		text.HasAnyPrefix(strings.TrimLeft(line, digits), "\t", " |", " │", "→", ": ", ":\t")
}

// quotePrefixes are the marks and the statements that start a line of quoted code.
var quotePrefixes = []string{
	"+", "//", "#", "* ", "- ", `"`, "$ ", "> ", "if ", "return ", "raise ", "const ", "func ", "def ",
}

func startsWithDigit(s string) bool { return s != "" && '0' <= s[0] && s[0] <= '9' }

func isFailedTest(lower string) bool {
	switch {
	case text.HasAnyPrefix(lower, "--- fail:", "(fail)", "not ok ", "fail: test", "1) test "),
		text.HasAnyPrefix(lower, "● ", "✕ ", "✗ ", "✘ ", "× "):
		return true
	case text.HasAnyPrefix(lower, "failed ", "fail "): // pytest, jest
		return text.ContainsAny(lower, "::", ".test.", ".spec.")
	}
	return strings.HasPrefix(lower, "test ") && strings.HasSuffix(lower, "... failed") // cargo
}

// isDiagnostic recognises a compiler's or linter's "file.go:12:3: message".
func isDiagnostic(line string) bool {
	place, _, _ := strings.Cut(strings.TrimPrefix(line, "at "), " ")
	if len(place) == len(line) || !strings.Contains(place, ".") {
		return false
	}
	_, isLocation := fileOf(place)
	return isLocation
}

// fileOf returns the file of "file.go:12:3" or "file.ts(12,3)".
func fileOf(place string) (file string, ok bool) {
	file, position, _ := strings.Cut(strings.Replace(place, "(", ":", 1), ":")
	return file, position != "" && strings.Contains(file, ".") && strings.Trim(position, digits+":,)") == ""
}
