package session

import (
	"fmt"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
)

// Profiles lists each profile's sections, in order.
var Profiles = map[string][]string{
	"ensino":  {"Pronto", "Previsão", "Saída real", "Versão quebrada", "Relatório"},
	"revisao": {"Previsão", "Reprodução", "Correção", "Lado a lado", "Relatório"},
}

// CheckAnswer returns the faults of a Markdown answer. custom overrides the sections of Profiles, and outputs is all
// that the session's commands printed.
func CheckAnswer(path, profile string, custom map[string][]string, rulesPath, outputs string) ([]text.Warning, error) {
	path = fsx.Abs(path)
	data, err := fsx.Read(path)
	if err != nil {
		return nil, err
	}
	content := text.DecodeProse(data)
	c := &answerChecker{path: path, lines: strings.Split(content, "\n"), prose: text.Unfenced(content)}
	wanted, replaced := custom[profile]
	if !replaced {
		wanted = Profiles[profile]
	}
	c.checkSections(wanted, outputs)
	if err := c.checkRules(rulesPath); err != nil {
		return nil, err
	}
	return c.faults, nil
}

// answerChecker collects the faults of one answer.
type answerChecker struct {
	path   string
	lines  []string
	prose  []string // the same lines, with fences blanked
	faults []text.Warning
}

// wholeFile is the line number of a fault that is not on any one line.
const wholeFile = 0

func (c *answerChecker) fault(line int, format string, args ...any) {
	c.faults = append(c.faults, text.Warning{File: c.path, Line: line, Message: fmt.Sprintf(format, args...)})
}
