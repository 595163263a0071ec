package gate

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/rules/condition"
	"jardim/internal/verify/conduct"
)

// Execution holds the agent once for each edit of code that it never ran.
const Execution protection.GateKind = "execucao"

var executionGate = definition{
	kind:   Execution,
	help:   "at Stop, once, if code was edited and never run",
	note:   addToJournal,
	atStop: objectToUnrunEdits,
}

// journal holds this agent's own steps, for clients that name no transcript.
func (r *Runner) journal() condition.Journal {
	return condition.JournalOf(r.Dirs, string(Execution), r.Session, r.SubagentID)
}

func addToJournal(r *Runner, step record.Step) { r.fault(r.journal().Add(step)) }

func objectToUnrunEdits(r *Runner, g protection.Gate) verdict {
	var fresh, warned []string
	for _, edit := range conduct.Audit(stepsTaken(r), g.Project).Unrun {
		if !fsx.IsFile(filepath.FromSlash(edit.Path)) {
			continue
		}
		key := text.Hash(edit.Path, fmt.Sprint(edit.Step.Key))
		if slices.Contains(r.state.Warned, key) {
			warned = append(warned, path.Base(edit.Path))
			continue
		}
		r.state.Warned = append(r.state.Warned, key)
		fresh = append(fresh, path.Base(edit.Path))
	}
	if len(fresh) > 0 {
		return verdict{objection: r.Language.T("gate.unrun", strings.Join(firstFew(fresh), ", "))}
	}
	justHeld := r.state.Blocks[keyOf(g)] > 0
	if justHeld && len(warned) > 0 {
		return verdict{notice: r.Language.T("gate.still-unrun", strings.Join(firstFew(warned), ", "))}
	}
	return verdict{}
}

// stepsTaken returns the transcript's steps, or the journal's if the transcript has no tool call.
func stepsTaken(r *Runner) []record.Step {
	steps, _ := condition.Transcript(r.Transcript)
	if !slices.ContainsFunc(steps, func(s record.Step) bool { return s.CallID != "" }) {
		steps = slices.Collect(r.journal().Steps())
		slices.Reverse(steps)
	}
	// The turn is over, so a last call with no result has finished, and its result is not logged yet.
	if last := len(steps) - 1; last >= 0 && steps[last].Outcome == record.Pending {
		steps[last].Outcome = record.Unknown
	}
	return steps
}
