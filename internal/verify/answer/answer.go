// Package answer checks the form of an agent's written answer: its sections,
// the rules that it cites, and the output that it quotes.
package answer

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/read/redact"
)

// Profiles lists each profile's sections, in order.
var Profiles = map[string][]string{
	"ensino":  {"Pronto", "Previsão", "Saída real", "Versão quebrada", "Relatório"},
	"revisao": {"Previsão", "Reprodução", "Correção", "Lado a lado", "Relatório"},
}

const (
	rulesFile     = "regras.md"
	outputSection = "saida real"
)

type heading struct {
	key         string
	level, line int // line is an index
}

type checker struct {
	path         string
	lines, prose []string // prose has fences blanked
	faults       []text.Warning
}

func (c *checker) fault(line int, format string, args ...any) {
	c.faults = append(c.faults, text.Warning{File: c.path, Line: line, Message: fmt.Sprintf(format, args...)})
}

// Check returns an answer's faults. custom replaces a profile's sections, and
// outputs is all that the session's commands printed.
func Check(path, profile string, custom map[string][]string, rulesPath, outputs string) ([]text.Warning, error) {
	path = fsx.Abs(path)
	data, err := fsx.Read(path)
	if err != nil {
		return nil, err
	}
	content := text.Decode(data)
	c := &checker{path: path, lines: strings.Split(content, "\n"), prose: text.Unfenced(content)}
	wanted, replaced := custom[profile]
	if !replaced {
		wanted = Profiles[profile]
	}
	c.sections(wanted, outputs)
	if err := c.rules(rulesPath); err != nil {
		return nil, err
	}
	return c.faults, nil
}

func (c *checker) sections(wanted []string, outputs string) {
	var headings []heading
	for i, line := range c.prose {
		if title := strings.TrimLeft(line, "#"); title != line && strings.HasPrefix(title, " ") {
			headings = append(headings, heading{strings.TrimLeft(text.Key(title), "0123456789 "), len(line) - len(title), i})
		}
	}
	isWanted := func(h heading) bool {
		return slices.ContainsFunc(wanted, func(name string) bool { return strings.HasPrefix(h.key, text.Key(name)) })
	}
	previous := -1
	for _, name := range wanted {
		named := func(h heading) bool { return strings.HasPrefix(h.key, text.Key(name)) }
		at := previous + 1 + slices.IndexFunc(headings[previous+1:], named)
		if at == previous {
			if at = slices.IndexFunc(headings, named); at < 0 {
				c.fault(0, "the section %q is missing", name)
				continue
			}
			c.fault(headings[at].line+1, "the section %q is out of order", name)
		}
		previous = max(previous, at)
		start, end := headings[at].line+1, len(c.lines)
		if next := slices.IndexFunc(headings[at+1:], func(h heading) bool { return h.level <= headings[at].level || isWanted(h) }); next >= 0 {
			end = headings[at+1+next].line
		}
		if text.Key(strings.Join(c.lines[start:end], " ")) == "" {
			c.fault(start, "the section %q is empty", name)
		} else if text.Key(name) == outputSection {
			c.quotes(start, end, outputs)
		}
	}
}

// quotes compares fenced output with the real one. People trim and annotate, so most of it is enough.
func (c *checker) quotes(start, end int, outputs string) {
	quoted, firstUnseen, unseen := 0, 0, 0
	for i := start; i < end; i++ {
		line := text.Line(redact.Text(c.lines[i]))
		if c.prose[i] != "" || text.Key(line) == "" || text.HasAnyPrefix(line, "```", "~~~", "$ ", "# ", ">>> ", "<!--") {
			continue
		}
		if quoted++; !strings.Contains(outputs, line) {
			if unseen++; firstUnseen == 0 {
				firstUnseen = i + 1
			}
		}
	}
	if unseen > 0 && unseen*2 >= quoted {
		c.fault(firstUnseen, "no command of the session printed this quoted output")
	}
}

func (c *checker) rules(path string) error {
	id := regexp.MustCompile(`\bR\d+\b`)
	if !slices.ContainsFunc(c.prose, id.MatchString) {
		c.fault(0, "no rule, such as R3, is cited")
		return nil
	}
	for dir := filepath.Dir(c.path); path == ""; dir = filepath.Dir(dir) {
		if fsx.IsFile(filepath.Join(dir, rulesFile)) {
			path = filepath.Join(dir, rulesFile)
		} else if dir == filepath.Dir(dir) {
			path = rulesFile
		}
	}
	if path = fsx.Abs(path); fsx.IsDir(path) {
		path = filepath.Join(path, rulesFile)
	}
	data, err := fsx.Read(path)
	if err != nil {
		return fmt.Errorf("cannot check the cited rules: %w; name the file with --regras", err)
	}
	known := id.FindAllString(text.Decode(data), -1)
	for i, line := range c.prose {
		for _, cited := range id.FindAllString(line, -1) {
			if !slices.Contains(known, cited) {
				c.fault(i+1, "the rule %s is not in %s", cited, path)
				known = append(known, cited)
			}
		}
	}
	return nil
}
