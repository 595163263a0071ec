package extract

import (
	"slices"

	"jardim/internal/model/record"
	"jardim/internal/read/complaint"
	"jardim/internal/verify/conduct"
)

// Correction makes the record of a prompt that corrects the agent. before holds the steps that led to it.
func Correction(prompt record.Step, before []record.Step) record.Record {
	return record.Record{
		ID:        record.NewID(record.Correction, prompt.Key),
		Kind:      record.Correction,
		Line:      prompt.Line,
		Time:      prompt.Time,
		Problem:   prompt.Text,
		Signature: skippedCheck(complaint.In(prompt.Text), lastTurn(before)),
	}
}

// lastTurn returns the agent's work since the person last spoke.
func lastTurn(steps []record.Step) []record.Step {
	for i := len(steps) - 1; i >= 0; i-- {
		if conduct.StartsTurn(&steps[i]) {
			return steps[i+1:]
		}
	}
	return steps
}

// skippedCheck returns the signature of the check that would have shown the agent that its work fails, or "".
// If the person names no check, the signature depends on whether the agent ran anything after its last edit.
func skippedCheck(said complaint.Complaint, turn []record.Step) string {
	switch {
	case len(said.Failing) > 0:
		return record.Skipped(string(said.Failing[0]))
	case said.NeverRun:
		return record.SkippedRun
	case !said.DoesNotWork:
		return ""
	}
	for i, step := range slices.Backward(turn) {
		if conduct.EditsCode(step) {
			return skippedAfterEdit(turn[i+1:])
		}
	}
	return ""
}

func skippedAfterEdit(steps []record.Step) string {
	tries := func(step record.Step) bool { return step.Kind == record.Helper || conduct.RanCode(&step) }
	if slices.ContainsFunc(steps, tries) {
		return record.SkippedReproduction
	}
	return record.SkippedRun
}
