package pipeline

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/source"
	"jardim/internal/read/failure"
	"jardim/internal/verify/answer"
	"jardim/internal/verify/conduct"
)

// Demands is what a session must show besides running what it edited.
type Demands struct {
	Prediction bool
	Answer     string // a file to check, or ""
	Profile    string
	Rules      string // regras.md, or "" to look for it
}

// Verdict is the outside check of a session. Each entry names the line that proves it.
type Verdict struct {
	Passed   bool           `json:"aprovado"`
	Faults   []text.Warning `json:"falhas"`
	Evidence []text.Warning `json:"provas"`
}

// Validate judges a session by its log alone. A log that cannot be read whole is an error, never a pass.
func (g *Garden) Validate(file string, demands Demands) (Verdict, error) {
	verdict := Verdict{Faults: []text.Warning{}, Evidence: []text.Warning{}}
	var outputs strings.Builder
	var onOutput func(string)
	if demands.Answer != "" {
		onOutput = func(output string) { outputs.WriteString(text.Line(output) + "\n") }
	}
	files, err := g.review(file, onOutput)
	if err != nil {
		return verdict, err
	}
	// Whoever ran the code, agent or subagent, it was run; so their steps are judged in one timeline.
	var steps []source.Step
	fileOf := map[uint64]string{}
	for _, each := range files {
		if len(each.Warnings) > 0 {
			return verdict, text.Warning{File: each.Path, Line: each.Warnings[0].Line, Message: each.Warnings[0].Message + "; a damaged log proves nothing"}
		}
		for _, step := range each.Steps {
			if _, seen := fileOf[step.Key]; !seen {
				fileOf[step.Key], steps = each.Path, append(steps, step)
			}
		}
	}
	if len(files) > 1 {
		slices.SortStableFunc(steps, func(a, b source.Step) int { return cmp.Compare(a.Time, b.Time) })
	}
	at := func(step *source.Step, line int, format string, args ...any) text.Warning {
		return text.Warning{File: fileOf[step.Key], Line: line, Message: text.Line(fmt.Sprintf(format, args...))}
	}
	command := func(step *source.Step) string { return "`" + text.Cut(text.Line(step.Text), 100) + "`" }

	findings := conduct.Audit(steps, files[0].Cwd)
	for _, edit := range findings.Unrun {
		verdict.Faults = append(verdict.Faults, at(edit.Step, edit.Step.Line, "%s was edited and never run", edit.Path))
	}
	for _, run := range findings.Ran {
		if !slices.ContainsFunc(findings.Unrun, func(e conduct.Edit) bool { return e.Path == run.Path }) {
			verdict.Evidence = append(verdict.Evidence, at(run.Step, run.Step.Line, "%s was run by %s", path.Base(run.Path), command(run.Step)))
		}
	}
	if check := findings.LastCheck; findings.Red {
		verdict.Faults = append(verdict.Faults, at(check, check.ResultLine, "the last check was red: %s (line %d): %s", command(check), check.Line, failure.CauseOf(check.Output).Line))
	} else if check != nil && check.Outcome == record.Worked {
		verdict.Evidence = append(verdict.Evidence, at(check, check.ResultLine, "the last check was green: %s", command(check)))
	}
	if demands.Prediction {
		for _, each := range files {
			for _, step := range conduct.Unpredicted(each.Steps) {
				verdict.Faults = append(verdict.Faults, at(step, step.Line, "%s ran with no prediction before it in its turn", command(step)))
			}
		}
	}
	if demands.Answer != "" {
		faults, err := answer.Check(demands.Answer, demands.Profile, g.Settings.Sections, demands.Rules, outputs.String())
		if err != nil {
			return verdict, err
		}
		if !slices.ContainsFunc(steps, func(s source.Step) bool { return conduct.RanCode(&s) }) {
			faults = append(faults, text.Warning{File: files[0].Path, Message: "the session executed no code, so the answer rests on nothing"})
		}
		verdict.Faults = append(verdict.Faults, faults...)
	}
	verdict.Passed = len(verdict.Faults) == 0
	return verdict, nil
}
