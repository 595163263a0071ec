package conduct

import (
	"slices"

	"jardim/internal/model/record"
	"jardim/internal/read/shell"
)

// ran reports whether a step's command started and came to an end.
func ran(step *record.Step) bool {
	return step.Outcome.Finished() && !step.Flags.Has(record.NeverRan)
}

func isFailedCommand(step record.Step) bool {
	return step.Kind == record.ShellCall && step.Outcome.IsFailure()
}

// RanCode reports whether a step executed code. One that a hook denied did not.
func RanCode(step *record.Step) bool { return parser{}.ranCode(step) }

func (p parser) ranCode(step *record.Step) bool {
	if step.Kind != record.ShellCall {
		return false
	}
	started := ran(step) || step.Outcome == record.Running
	return started && anyExecutes(p.callsOf(step))
}

// parser parses each of a session's command lines once.
type parser map[commandLine][]shell.Call

type commandLine struct{ tool, text string }

func (p parser) callsOf(step *record.Step) []shell.Call {
	line := commandLine{step.Tool, step.Text}
	calls, known := p[line]
	if !known {
		calls = shell.ParseFor(step.Tool, step.Text).Calls()
		p[line] = calls
	}
	return calls
}

// EditsCode reports whether a step changed a code file with an editing tool.
func EditsCode(step record.Step) bool {
	return step.Kind == record.EditCall && !step.Outcome.IsFailure() && slices.ContainsFunc(step.Paths(), isCode)
}

// StartsTurn reports whether a step opens a new turn.
func StartsTurn(step *record.Step) bool {
	if step.Kind == record.Prompt {
		return !step.Flags.Has(record.Queued | record.Feedback)
	}
	return step.Kind == record.Turn
}

// Predicts reports whether a step is a prediction, or a call that carries one.
func Predicts(step *record.Step) bool {
	return step.Kind == record.Prediction || step.Flags.Has(record.Predicted)
}

// ending returns the steps from the last execution on. Whatever was edited
// before it may have been run, so only they can prove a fault beyond doubt.
func (p parser) ending(steps []record.Step) []record.Step {
	for i := len(steps) - 1; i > 0; i-- {
		if steps[i].Kind == record.Helper || p.ranCode(&steps[i]) {
			return steps[i:]
		}
	}
	return steps
}

// endsInDoubt is true of most sessions: no command failed after the last edit, and one may have run it.
func (p parser) endsInDoubt(steps []record.Step) bool {
	steps = sinceLastEdit(steps)
	if slices.ContainsFunc(steps, isFailedCommand) {
		return false
	}
	for i := len(steps) - 1; i >= 0; i-- {
		step := &steps[i]
		if step.Kind != record.ShellCall || !ran(step) {
			continue
		}
		for _, call := range slices.Backward(p.callsOf(step)) {
			if castsDoubt(call, Classify(call)) {
				return true
			}
			if len(changesBy(call, step.Text)) > 0 {
				return false
			}
		}
	}
	return false
}

func sinceLastEdit(steps []record.Step) []record.Step {
	for i := len(steps) - 1; i >= 0; i-- {
		if steps[i].Kind == record.EditCall {
			return steps[i+1:]
		}
	}
	return steps
}

// Unpredicted returns each turn's first execution, where no prediction came
// before it. A subagent's steps in its parent's file are a turn of their own.
func Unpredicted(steps []record.Step) []*record.Step {
	var found []*record.Step
	var mainSettled, subagentSettled bool // the turn has had its prediction, or its fault
	for i := range steps {
		step := &steps[i]
		settled := &mainSettled
		if step.Flags.Has(record.Sidechain) {
			settled = &subagentSettled
		}
		switch {
		case step.Flags.Has(record.Relayed): // its prediction would be out of sight
		case StartsTurn(step):
			*settled = false
		case Predicts(step):
			*settled = true
		case !*settled && RanCode(step):
			found = append(found, step)
			*settled = true
		}
	}
	return found
}
