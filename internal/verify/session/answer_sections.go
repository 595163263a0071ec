package session

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/read/redact"
)

// outputSection is the key of the section that quotes real output.
const outputSection = "saida real"

type heading struct {
	key   string // the title without its number, case, accents and punctuation
	level int
	line  int // counted from 1, so also the index of the line below it
}

func (h heading) opens(section string) bool { return strings.HasPrefix(h.key, text.Key(section)) }

func headingsOf(prose []string) []heading {
	var headings []heading
	for i, line := range prose {
		title := strings.TrimLeft(line, "#")
		level := len(line) - len(title)
		if level > 0 && strings.HasPrefix(title, " ") {
			key := strings.TrimLeft(text.Key(title), "0123456789 ")
			headings = append(headings, heading{key: key, level: level, line: i + 1})
		}
	}
	return headings
}

func (c *answerChecker) checkSections(wanted []string, outputs string) {
	headings := headingsOf(c.prose)
	next := 0 // the first heading after the sections found so far
	for _, name := range wanted {
		at := findSection(headings, name, next)
		if at < 0 {
			c.fault(wholeFile, "the section %q is missing", name)
			continue
		}
		start := headings[at].line
		if at < next {
			c.fault(start, "the section %q is out of order", name)
		}
		next = max(next, at+1)
		end := c.endOfSection(headings[at], headings[at+1:], wanted)
		if text.Key(strings.Join(c.lines[start:end], " ")) == "" {
			c.fault(start, "the section %q is empty", name)
		} else if text.Key(name) == outputSection {
			c.checkQuotes(start, end, outputs)
		}
	}
}

// findSection returns the index of a section's heading, or -1. It prefers a heading at or after from.
func findSection(headings []heading, name string, from int) int {
	opens := func(h heading) bool { return h.opens(name) }
	if at := slices.IndexFunc(headings[from:], opens); at >= 0 {
		return from + at
	}
	return slices.IndexFunc(headings, opens)
}

// endOfSection returns the index of the first line after a section and its subsections.
func (c *answerChecker) endOfSection(own heading, later []heading, wanted []string) int {
	for _, h := range later {
		if h.level <= own.level || slices.ContainsFunc(wanted, h.opens) {
			return h.line - 1
		}
	}
	return len(c.lines)
}

// checkQuotes compares the output quoted in code fences with the real output. People trim and annotate their quotes, so
// it is enough that most lines match.
func (c *answerChecker) checkQuotes(start, end int, outputs string) {
	seen := 0
	var unseenLines []int
	for i := start; i < end; i++ {
		line := text.Line(redact.Text(c.lines[i]))
		if isFenced := c.prose[i] == ""; !isFenced || !isOutput(line) {
			continue
		}
		if strings.Contains(outputs, line) {
			seen++
		} else {
			unseenLines = append(unseenLines, i+1)
		}
	}
	if len(unseenLines) > 0 && len(unseenLines) >= seen {
		c.fault(unseenLines[0], "no command of the session printed this quoted output")
	}
}

// isOutput is false of fences, prompts, comments and lines with no word.
func isOutput(line string) bool {
	return text.Key(line) != "" && !text.HasAnyPrefix(line, "```", "~~~", "$ ", "# ", ">>> ", "<!--")
}
