package extract

import (
	"path"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/model/record"
	"jardim/internal/model/source"
	"jardim/internal/read/failure"
	"jardim/internal/read/redact"
	"jardim/internal/verify/conduct"
)

const correctionLimit = 500

// Derive computes a transcript's records from its steps alone, so it also works
// when the file is gone. Messages that correct nothing lose their text here.
func Derive(src *source.Source, base *knowledge.Base) {
	if src.Reader < Version {
		for i := range src.Steps {
			src.Steps[i].Text, src.Steps[i].Output = redact.Text(src.Steps[i].Text), redact.Text(src.Steps[i].Output)
		}
	}
	src.Records, src.Traps = nil, base.Fingerprint
	for i := range src.Steps {
		step := &src.Steps[i]
		if step.Kind == source.Prompt && !step.Flags.Has(source.Judged) {
			step.Text = text.Cut(base.Correction(step.Text, step.Flags), correctionLimit)
			step.Flags |= source.Judged
		}
		switch {
		case step.Kind == source.Prompt && step.Text != "":
			src.Records = append(src.Records, record.Record{
				ID: record.NewID(record.Correction, step.Key), Kind: record.Correction, Line: step.Line, Time: step.Time, Problem: step.Text,
			})
		case step.Outcome.IsFailure():
			src.Records = append(src.Records, errorRecord(step, src.Steps[i+1:], base))
		}
	}
	if !src.Subagent {
		src.Records = append(src.Records, deviations(src)...)
	}
}

// deviations reports only what is beyond doubt: a false accusation costs more
// than a missed one.
func deviations(src *source.Source) []record.Record {
	if !slices.ContainsFunc(src.Steps, conduct.EditsCode) {
		return nil
	}
	// A session that the person cut short, or that is still going, has not claimed to be done.
	if last := src.Steps[len(src.Steps)-1]; last.Outcome != "" && !last.Outcome.Finished() || last.Flags.Has(source.AfterInterrupt) || last.Kind == source.Interrupt {
		return nil
	}
	findings := conduct.Audit(conduct.Ending(src.Steps), src.Cwd)
	var found []record.Record
	add := func(signature string, step *source.Step, line int, problem string) *record.Record {
		found = append(found, record.Record{
			ID: record.NewID(record.Deviation, text.Hash(signature, record.NewID(record.Deviation, step.Key))), Kind: record.Deviation,
			Line: line, Time: step.Time, Problem: problem, Signature: signature,
		})
		return &found[len(found)-1]
	}
	if sure := slices.DeleteFunc(findings.Unrun, func(e conduct.Edit) bool { return e.Doubtful }); len(sure) > 0 {
		var names []string
		for _, edit := range sure {
			names = append(names, path.Base(edit.Path))
		}
		last := sure[len(sure)-1].Step
		add(record.NeverRun, last, last.Line, text.Cut(strings.Join(names, ", "), 200))
	}
	if check := findings.LastCheck; findings.Red && !somethingFollows(src.Steps, check) {
		if cause := failure.CauseOf(check.Output); cause.InOwnCode {
			add(record.LeftRed, check, check.ResultLine, cause.Line).Command = check.Text
		}
	}
	return found
}

// somethingFollows reports whether a step after the red check may have mended or retried it.
func somethingFollows(steps []source.Step, check *source.Step) bool {
	return slices.ContainsFunc(steps, func(s source.Step) bool {
		return s.Line > check.Line && (s.Kind == source.Edit || s.Kind == source.Helper || s.Kind == source.Shell && conduct.Executes(s.Text))
	})
}
