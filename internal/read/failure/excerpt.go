// Package failure reads the output of a failed tool call: which lines name the
// cause, and what stays the same when it happens again.
package failure

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"jardim/internal/base/text"
	"jardim/internal/read/redact"
)

//go:embed lines.txt
var linesFile string

type markers struct{ chatter, system, starts, contains, weak, proofStarts, proofContains *phrases }

// phrases finds any of many short strings in one pass over a line.
type phrases struct {
	byFirst [256][]string
	openers [1 << 16 / 64]uint64 // a bit for the first three bytes of each, hashed
}

func opener(s string, i int) uint32 {
	return (uint32(s[i])<<16 | uint32(s[i+1])<<8 | uint32(s[i+2])) * 2654435761 >> 16
}

func (p *phrases) start(s string) bool { return s != "" && text.HasAnyPrefix(s, p.byFirst[s[0]]...) }

// in needs phrases of three bytes or more.
func (p *phrases) in(s string) bool {
	for i := range len(s) - 2 {
		if bit := opener(s, i); p.openers[bit/64]&(1<<(bit%64)) != 0 && p.start(s[i:]) {
			return true
		}
	}
	return false
}

var marks = sync.OnceValue(func() markers {
	list := func(name string) *phrases {
		var all phrases
		for phrase := range strings.SplitSeq(string(text.Section(linesFile, name)), "\n") {
			if phrase != "" {
				bit := opener(phrase+"  ", 0)
				all.byFirst[phrase[0]] = append(all.byFirst[phrase[0]], phrase)
				all.openers[bit/64] |= 1 << (bit % 64)
			}
		}
		return &all
	}
	return markers{list("chatter"), list("system"), list("starts"), list("contains"), list("weak"), list("proof-starts"), list("proof-contains")}
})

// How surely a line names the cause.
const (
	chatter = iota
	plain
	weak
	diagnostic // file:line: message
	stated
	failedTest
	system
)

const (
	excerptLines = 10
	lineLimit    = 300
)

// withoutRunner drops the "[task] " that task runners put before each line.
func withoutRunner(line string) string {
	if end := strings.Index(line, "] "); strings.HasPrefix(line, "[") && end > 0 && end < 30 && line[:end] == strings.ToLower(line[:end]) {
		line = line[end+2:]
	}
	return strings.TrimLeft(line, " \t│┃×✖✗❌⨯")
}

func weight(line string) int {
	m := marks()
	lower := text.LowerASCII(withoutRunner(line[:min(len(line), lineLimit)]))
	switch {
	case m.chatter.start(lower), lower == "fail", lower == "error", strings.Contains(lower, " +0x"), !strings.ContainsAny(lower, "aeiou"):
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

// isQuoted spots source code, diffs and search hits, where "error" is only a word.
func isQuoted(line string) bool {
	if text.HasAnyPrefix(line, "+", "//", "#", "* ", "- ", `"`, "if ", "return ", "raise ", "const ", "func ", "def ", "$ ", "> ") || strings.HasSuffix(line, ";") {
		return true
	}
	number := len(line) - len(strings.TrimLeft(line, "0123456789"))
	return number > 0 && text.HasAnyPrefix(line[number:], "\t", " |", " │", "→", ": ", ":\t")
}

func isFailedTest(lower string) bool {
	return text.HasAnyPrefix(lower, "--- fail:", "(fail)", "not ok ", "fail: test", "● ", "✕ ", "1) test ") ||
		text.HasAnyPrefix(lower, "failed ", "fail ") && text.ContainsAny(lower, "::", ".test.", ".spec.") ||
		strings.HasPrefix(lower, "test ") && strings.HasSuffix(lower, "... failed")
}

// isDiagnostic spots a compiler's or linter's "file.go:12:3: message".
func isDiagnostic(line string) bool {
	place, _, _ := strings.Cut(strings.TrimPrefix(line, "at "), " ")
	file, position, found := strings.Cut(strings.Replace(place, "(", ":", 1), ":")
	return found && len(place) < len(line) && strings.Contains(file, ".") && position != "" && strings.Trim(position, "0123456789:,)") == ""
}

// Excerpt keeps the few lines of an output that could name the cause, in their
// order, redacted.
func Excerpt(output string) string {
	type candidate struct {
		line          string
		order, weight int
	}
	var all []candidate
	var perWeight [system + 1]int
	output = text.StripEscapes(redact.PrivateKeys(output))
	if strings.Contains(output[:min(len(output), 60)], `:\n`) {
		output = strings.ReplaceAll(output, `\n`, "\n") // a hook that printed its line ends escaped
	}
	var last candidate
	for line := range strings.SplitSeq(strings.ReplaceAll(output, "\r", "\n"), "\n") {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		this := candidate{line, last.order + 1, weight(line)}
		if this.weight == chatter && last.order > 0 && !strings.HasPrefix(line, "Traceback") {
			continue
		}
		// The line after a cause often completes it.
		if last.weight >= stated && this.weight < diagnostic {
			this.weight = diagnostic
		}
		last = this
		if perWeight[this.weight] < excerptLines/2 && !slices.ContainsFunc(all, func(c candidate) bool { return c.line == line }) {
			perWeight[this.weight]++
			all = append(all, this)
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return b.weight - a.weight })
	all = all[:min(len(all), excerptLines-1)]
	if last.order > 0 && !slices.ContainsFunc(all, func(c candidate) bool { return c.line == last.line }) {
		all = append(all, last)
	}
	slices.SortFunc(all, func(a, b candidate) int { return a.order - b.order })
	lines := make([]string, len(all))
	for i, c := range all {
		lines[i] = text.Cut(redact.Text(c.line), lineLimit)
	}
	return strings.Join(lines, "\n")
}

// Cause is the line of an excerpt that says what went wrong.
type Cause struct {
	Line string
	// InOwnCode is a failing test or a compiler's or linter's finding.
	InOwnCode bool
	// Stated is false if no line looked like an error and Line is a guess.
	Stated bool
	// BySystem is a complaint of the shell or the operating system.
	BySystem bool
}

// CauseOf picks the cause from an excerpt.
func CauseOf(excerpt string) Cause {
	best, bestWeight, inOwnCode := "", chatter, false
	python := strings.Contains(excerpt, "Traceback (most recent")
	for line := range strings.SplitSeq(excerpt, "\n") {
		w := weight(line)
		inOwnCode = inOwnCode || w == failedTest || isDiagnostic(withoutRunner(line))
		// Python, and programs that give no marker, end with the cause; others lead with it.
		if w > bestWeight || w == bestWeight && (w == plain || python && w != failedTest) {
			best, bestWeight = line, w
		}
	}
	best = strings.NewReplacer("<tool_use_error>", "", "</tool_use_error>", "").Replace(withoutRunner(best))
	return Cause{Line: text.Line(best), InOwnCode: inOwnCode, Stated: bestWeight > plain, BySystem: bestWeight == system}
}

// Statements drops from an excerpt the lines that only quote code.
func Statements(excerpt string) string {
	lines := strings.Split(excerpt, "\n")
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return isQuoted(withoutRunner(line)) }), "\n")
}
