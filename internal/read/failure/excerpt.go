// Package failure reads the output of a failed tool call. It finds the lines that name the cause, and a signature that
// is the same each time the error happens.
package failure

import (
	"cmp"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/read/redact"
)

const (
	excerptLines   = 10
	linesPerWeight = excerptLines / 2
)

// candidate is a line that may go into the excerpt.
type candidate struct {
	line   string
	order  int // from 1
	weight weight
}

// Excerpt keeps the few lines of an output that could name the cause, in their
// order, redacted.
func Excerpt(output string) string {
	kept, last := candidates(withoutPassedHeadings(plainLines(output)))
	slices.SortStableFunc(kept, func(a, b candidate) int { return cmp.Compare(b.weight, a.weight) })
	kept = kept[:min(len(kept), excerptLines-1)]
	if last.order > 0 && !hasLine(kept, last.line) {
		kept = append(kept, last)
	}
	slices.SortFunc(kept, func(a, b candidate) int { return a.order - b.order })
	lines := make([]string, len(kept))
	for i, c := range kept {
		lines[i] = text.Cut(redact.Text(c.line), lineLimit)
	}
	return strings.Join(lines, "\n")
}

// plainLines returns the output with LF line ends, and no colours or private keys.
func plainLines(output string) string {
	const heading = 60 // bytes
	output = text.StripEscapes(redact.PrivateKeys(output))
	if strings.Contains(output[:min(len(output), heading)], `:\n`) {
		output = strings.ReplaceAll(output, `\n`, "\n") // some hooks print their line ends as \n
	}
	return strings.ReplaceAll(output, "\r", "\n")
}

const passMarks = "✓✔√"

// withoutPassedHeadings blanks the headings above passed tests, because a heading may contain words like "error".
func withoutPassedHeadings(output string) string {
	if !text.ContainsAny(output, strings.Split(passMarks, "")...) {
		return output
	}
	lines := strings.Split(output, "\n")
	passedAt := 0 // the indent of the line below, if it is a passed test or its heading
	for i, line := range slices.Backward(lines) {
		words := strings.TrimLeft(line, " \t")
		switch indent := len(line) - len(words); {
		case strings.IndexAny(words, passMarks) == 0:
			passedAt = indent
		case words != "" && indent < passedAt && !isFailedTest(text.LowerASCII(words)):
			lines[i], passedAt = "", indent
		default:
			passedAt = 0
		}
	}
	return strings.Join(lines, "\n")
}

// candidates returns the first few distinct lines of each weight, and the last line that is not noise.
func candidates(output string) (all []candidate, last candidate) {
	var taken [system + 1]int
	for line := range strings.SplitSeq(output, "\n") {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		w := weigh(line)
		if w == noise && last.order > 0 && !strings.HasPrefix(line, "Traceback") {
			continue
		}
		if last.weight >= stated {
			w = max(w, diagnostic) // the line after a cause often completes it
		}
		last = candidate{line: line, order: last.order + 1, weight: w}
		if taken[w] < linesPerWeight && !hasLine(all, line) {
			taken[w]++
			all = append(all, last)
		}
	}
	return all, last
}

func hasLine(all []candidate, line string) bool {
	return slices.ContainsFunc(all, func(c candidate) bool { return c.line == line })
}

// Statements drops from an excerpt the lines that only quote code.
func Statements(excerpt string) string {
	quotes := func(line string) bool { return isQuoted(withoutLogPrefix(line)) }
	return strings.Join(slices.DeleteFunc(strings.Split(excerpt, "\n"), quotes), "\n")
}
