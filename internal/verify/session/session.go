// Package session checks one finished session. Session audits its transcripts: whether edited code was run, and whether
// the last check passed. CheckAnswer checks the Markdown answer written in it, and Findings lists its mistakes for a
// retro. What the agent says about its own work is never evidence.
package session

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"jardim/internal/agent"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/failure"
	"jardim/internal/verify/conduct"
)

const commandShown = 100

// Session is a transcript and those of its subagents, merged into one timeline, so that code run by any of the agents
// counts as run.
type Session struct {
	files  []*record.Source // the main one first
	steps  []record.Step
	fileOf map[uint64]string // by a step's key
}

// Join merges the main transcript, which comes first, with its subagents'. It fails if any of them is damaged.
func Join(files []*record.Source) (*Session, error) {
	s := &Session{files: files, fileOf: map[uint64]string{}}
	inOwnFile := map[uint64]bool{}
	for _, file := range files[1:] {
		for i := range file.Steps {
			inOwnFile[file.Steps[i].Key] = true
		}
	}
	for _, file := range files {
		if len(file.Warnings) > 0 {
			damage := file.Warnings[0]
			damage.File = file.Path
			damage.Message += "; a damaged log proves nothing"
			return nil, damage
		}
		for _, step := range file.Steps {
			if _, seen := s.fileOf[step.Key]; !seen && (!step.Flags.Has(record.Relayed) || !inOwnFile[step.Key]) {
				s.fileOf[step.Key] = file.Path
				s.steps = append(s.steps, step)
			}
		}
	}
	if len(files) > 1 {
		slices.SortStableFunc(s.steps, func(a, b record.Step) int { return cmp.Compare(a.Time, b.Time) })
	}
	return s, nil
}

// Audit returns the session's faults and the evidence in its favour, each with its line in the transcript.
func (s *Session) Audit() (faults, evidence []text.Warning) {
	findings := conduct.Audit(s.steps, s.files[0].Cwd)
	unrun := map[string]bool{}
	for _, edit := range findings.Unrun {
		unrun[edit.Path] = true
		faults = append(faults, s.atCall(edit.Step, edit.Path+" was edited and never run"))
	}
	for _, run := range findings.Ran {
		if !unrun[run.Path] {
			evidence = append(evidence, s.atCall(run.Step, path.Base(run.Path)+" was run by "+quoted(run.Step)))
		}
	}

	check := findings.LastCheck
	switch {
	case findings.Red:
		cause := failure.CauseOf(check.Output).Line
		message := fmt.Sprintf("the last check was red: %s (line %d): %s", quoted(check), check.Line, cause)
		faults = append(faults, s.atResult(check, message))
	case check != nil && s.hasNoResults():
		faults = append(faults, s.atCall(check, "the log does not say how the last check ended: "+quoted(check)))
	case check != nil && check.Outcome == record.Worked:
		evidence = append(evidence, s.atResult(check, "the last check was green: "+quoted(check)))
	}
	return faults, evidence
}

func (s *Session) hasNoResults() bool {
	writer, _ := agent.Named(s.files[0].Agent)
	return writer.Profile().Logs.NoResults
}

// Unpredicted returns a fault for each turn that executed code before it wrote a prediction.
func (s *Session) Unpredicted() []text.Warning {
	var faults []text.Warning
	for _, file := range s.files {
		for _, step := range conduct.Unpredicted(file.Steps) {
			faults = append(faults, s.atCall(step, quoted(step)+" ran with no prediction before it in its turn"))
		}
	}
	return faults
}

// NothingExecuted returns a fault if the session executed no code.
func (s *Session) NothingExecuted() []text.Warning {
	for i := range s.steps {
		if conduct.RanCode(&s.steps[i]) {
			return nil
		}
	}
	const message = "the session executed no code, so the answer rests on nothing"
	return []text.Warning{{File: s.files[0].Path, Message: message}}
}

func (s *Session) atCall(step *record.Step, message string) text.Warning {
	return text.Warning{File: s.fileOf[step.Key], Line: step.Line, Message: text.Line(message)}
}

func (s *Session) atResult(step *record.Step, message string) text.Warning {
	return text.Warning{File: s.fileOf[step.Key], Line: step.ResultLine, Message: text.Line(message)}
}

func quoted(step *record.Step) string {
	return "`" + text.Cut(text.Line(step.Text), commandShown) + "`"
}
