package gather

import (
	"cmp"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// callsOf returns the commands or the edits of some sources, each once.
func callsOf(kind record.StepKind, sources []placed) []record.Command {
	count := countSteps(kind, sources)
	calls := make([]record.Command, 0, count)
	position := make(map[uint64]int, count)
	for _, src := range sources {
		session := text.Hash(src.session) // only one session's files can hold copies of a call
		for i := range src.Steps {
			step := &src.Steps[i]
			if step.Kind != kind {
				continue
			}
			if first, isCopy := position[session^step.Key]; isCopy {
				calls[first].Outcome = fuller(calls[first].Outcome, step.Outcome)
				continue
			}
			position[session^step.Key] = len(calls)
			calls = append(calls, src.callOf(step))
		}
	}
	return calls
}

func countSteps(kind record.StepKind, sources []placed) (count int) {
	for _, src := range sources {
		for i := range src.Steps {
			if src.Steps[i].Kind == kind {
				count++
			}
		}
	}
	return count
}

func (p placed) callOf(step *record.Step) record.Command {
	cwd := step.Cwd
	if step.Kind == record.EditCall {
		cwd = cmp.Or(cwd, p.Cwd)
	}
	return record.Command{
		Key:     step.Key,
		Text:    step.Text,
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
