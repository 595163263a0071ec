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

// RanCode reports whether a step executed code. A call that a hook denied did not.
func RanCode(step *record.Step) bool { return parser{}.ranCode(step) }

func (p parser) ranCode(step *record.Step) bool {
	if step.Kind != record.ShellCall {
		return false
	}
	started := ran(step) || step.Outcome == record.Running
	return started && anyExecutes(p.callsOf(step))
}

// parser caches parsed command lines, since an audit looks at the same step several times.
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

// sinceLastExecution returns the steps from the last execution on. A file edited before it may have been run, so only
// these steps can prove a fault.
func (p parser) sinceLastExecution(steps []record.Step) []record.Step {
	for i := len(steps) - 1; i > 0; i-- {
		if steps[i].Kind == record.Helper || p.ranCode(&steps[i]) {
			return steps[i:]
		}
	}
	return steps
}

// endsInDoubt reports whether no command failed after the last edit, and some command may have run that edit. There is
// then no certain fault. This is true of most sessions, and is quicker than an audit.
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

// Unpredicted returns the first execution of each turn in which no prediction came before it. A subagent's steps in its
// parent's transcript count as a separate turn.
func Unpredicted(steps []record.Step) []*record.Step {
	var found []*record.Step
	var mainSettled, subagentSettled bool // the turn has a prediction, or was already reported
	for i := range steps {
		step := &steps[i]
		settled := &mainSettled
		if step.Flags.Has(record.Sidechain) {
			settled = &subagentSettled
		}
		switch {
		case step.Flags.Has(record.Relayed): // skipped: its prediction would be in another transcript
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
