package gather

import (
	"cmp"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// callsOf returns the calls of one kind in some sources, each once.
func callsOf(kind record.StepKind, sources []placed) []record.Command {
	count := countSteps(kind, sources)
	calls := make([]record.Command, 0, count)
	position := make(map[uint64]int, count)
	for _, src := range sources {
		session := text.Hash(src.session) // only one session's files can hold copies of a call
		var edits int32
		for i := range src.Steps {
			step := &src.Steps[i]
			if editsProject(step, src.Cwd) {
				edits++
			}
			if kindOf(step) != kind {
				continue
			}
			if first, isCopy := position[session^step.Key]; isCopy {
				calls[first].Outcome = fuller(calls[first].Outcome, step.Outcome)
				continue
			}
			position[session^step.Key] = len(calls)
			calls = append(calls, src.callOf(step, edits))
		}
	}
	return calls
}

// kindOf counts a helper as any other tool.
func kindOf(step *record.Step) record.StepKind {
	if step.Kind == record.Helper {
		return record.OtherTool
	}
	return step.Kind
}

// editsProject is false of an edit that did not happen, and of one outside the session's folder.
func editsProject(step *record.Step, folder string) bool {
	return step.Kind == record.EditCall && step.Outcome.Ran() && !step.Outcome.IsFailure() &&
		(!strings.HasPrefix(step.Text, "/") || strings.Contains(step.Text, folder))
}

func countSteps(kind record.StepKind, sources []placed) (count int) {
	for _, src := range sources {
		for i := range src.Steps {
			if kindOf(&src.Steps[i]) == kind {
				count++
			}
		}
	}
	return count
}

func (p placed) callOf(step *record.Step, edits int32) record.Command {
	cwd := step.Cwd
	if step.Kind == record.EditCall {
		cwd = cmp.Or(cwd, p.Cwd)
	}
	return record.Command{
		Key:     step.Key,
		Text:    cmp.Or(step.Text, step.Fields),
		Outcome: step.Outcome,
		Output:  step.Output,
		Project: p.project,
		Cwd:     p.confine(cwd),
		File:    p.Path,
		Line:    step.Line,
		Time:    step.Time,
		Session: p.session,
		Agent:   p.Agent,
		Tool:    step.Tool,
		Branch:  step.Branch,
		Edits:   edits,
		Cloned:  p.clonedIn != "",
	}
}

// fuller takes a later copy's outcome where the first copy ended before the result came.
func fuller(first, later record.Outcome) record.Outcome {
	if first == record.Pending || first == record.Running && later != record.Pending {
		return later
	}
	return first
}
