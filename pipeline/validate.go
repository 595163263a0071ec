package pipeline

import (
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/verify/session"
)

// Demands is what a session must show besides running what it edited.
type Demands struct {
	Prediction bool
	Answer     string // a file to check, or ""
	Profile    string
	Rules      string // regras.md, or "" to look for it
}

// Verdict is the result of validating a session. Each entry names the line that proves it.
type Verdict struct {
	Passed   bool           `json:"aprovado"`
	Faults   []text.Warning `json:"falhas"`
	Evidence []text.Warning `json:"provas"`
}

// Validate judges a session by its log alone. A log that cannot be read whole is an error, never a pass.
func (g *Garden) Validate(file string, demands Demands) (Verdict, error) {
	verdict := Verdict{Faults: []text.Warning{}, Evidence: []text.Warning{}} // [] in JSON, never null
	var outputs strings.Builder
	var onOutput func(string)
	if demands.Answer != "" {
		onOutput = func(output string) { outputs.WriteString(text.Line(output) + "\n") }
	}
	files, _, err := g.readSession(file, onOutput)
	if err != nil {
		return verdict, err
	}
	timeline, err := session.Join(files)
	if err != nil {
		return verdict, err
	}

	faults, evidence := timeline.Audit()
	verdict.Faults = append(verdict.Faults, faults...)
	verdict.Evidence = append(verdict.Evidence, evidence...)
	if demands.Prediction {
		verdict.Faults = append(verdict.Faults, timeline.Unpredicted()...)
	}
	if demands.Answer != "" {
		sections := g.Settings.Sections
		faults, err := session.CheckAnswer(demands.Answer, demands.Profile, sections, demands.Rules, outputs.String())
		if err != nil {
			return verdict, err
		}
		verdict.Faults = append(verdict.Faults, faults...)
		verdict.Faults = append(verdict.Faults, timeline.NothingExecuted()...)
	}
	verdict.Passed = len(verdict.Faults) == 0
	return verdict, nil
}
