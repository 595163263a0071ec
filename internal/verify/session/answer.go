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

// CheckAnswer returns an answer's faults. custom replaces a profile's sections, and
// outputs is all that the session's commands printed.
func CheckAnswer(path, profile string, custom map[string][]string, rulesPath, outputs string) ([]text.Warning, error) {
	path = fsx.Abs(path)
	data, err := fsx.Read(path)
	if err != nil {
		return nil, err
	}
	content := text.DecodeProse(data)
	c := &checker{path: path, lines: strings.Split(content, "\n"), prose: text.Unfenced(content)}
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

// checker collects the faults of one answer.
type checker struct {
	path   string
	lines  []string
	prose  []string // the same lines, with fences blanked
	faults []text.Warning
}

// wholeFile is the line of a fault that has none.
const wholeFile = 0

func (c *checker) fault(line int, format string, args ...any) {
	c.faults = append(c.faults, text.Warning{File: c.path, Line: line, Message: fmt.Sprintf(format, args...)})
}
