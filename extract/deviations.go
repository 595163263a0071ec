package extract

import (
	"path"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/failure"
	"jardim/internal/verify/conduct"
)

const fileNamesLimit = 200

// deviations returns records for code that was edited and never run, and for a check that was left failing.
// It reports only certain cases, because a false report is worse than a missed one.
func deviations(src *record.Source) []record.Record {
	if !slices.ContainsFunc(src.Steps, conduct.EditsCode) || !endedNormally(src.Steps) {
		return nil
	}
	findings := conduct.Faults(src.Steps, src.Cwd)
	found := neverRun(findings.Unrun)
	if findings.Red {
		found = append(found, leftRed(findings.LastCheck, src.Steps)...)
	}
	return found
}

// endedNormally is false if the person interrupted the session, or if it is still running.
func endedNormally(steps []record.Step) bool {
	last := steps[len(steps)-1]
	unfinished := last.Outcome != "" && !last.Outcome.Finished()
	interrupted := last.Kind == record.Interrupt || last.Flags.Has(record.AfterInterrupt)
	return !unfinished && !interrupted
}

func neverRun(unrun []conduct.Edit) []record.Record {
	var names []string
	var last *record.Step
	for _, edit := range unrun {
		if !edit.Doubtful {
			names = append(names, path.Base(edit.Path))
			last = edit.Step
		}
	}
	if last == nil {
		return nil
	}
	r := deviation(record.NeverRun, last)
	r.Line = last.Line
	r.Problem = text.Cut(strings.Join(names, ", "), fileNamesLimit)
	return []record.Record{r}
}

func leftRed(check *record.Step, steps []record.Step) []record.Record {
	mayHaveFixed := func(s record.Step) bool { return s.Line > check.Line && mayChangeOrRunCode(s) }
	if slices.ContainsFunc(steps, mayHaveFixed) {
		return nil
	}
	cause := failure.CauseOf(check.Output)
	if !cause.InOwnCode {
		return nil
	}
	r := deviation(record.LeftRed, check)
	r.Line = check.ResultLine
	r.Problem = cause.Line
	r.Command = check.Text
	return []record.Record{r}
}

// mayChangeOrRunCode reports whether a step may change or run code.
func mayChangeOrRunCode(step record.Step) bool {
	if step.Kind == record.ShellCall {
		return conduct.Executes(step.Tool, step.Text)
	}
	return step.Kind == record.EditCall || step.Kind == record.Helper
}

func deviation(signature string, step *record.Step) record.Record {
	ofStep := record.NewID(record.Deviation, step.Key)
	return record.Record{
		ID:        record.NewID(record.Deviation, text.Hash(signature, ofStep)),
		Kind:      record.Deviation,
		Time:      step.Time,
		Signature: signature,
	}
}
