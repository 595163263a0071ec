package codex

import (
	"bytes"
	"slices"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// statusBytes is how far into a printed value its exit code, or the client's complaint, is looked for.
const statusBytes = 300

// report is what a script printed, or threw, about one of its calls.
type report struct {
	transcript.Result
	about   record.StepKind // "" if it could be either kind
	process int             // of a command that is still running
}

func (p report) ran() bool { return p.Outcome != record.Running && !p.Flags.Has(record.NeverRan) }

// reportsIn finds the results and the client's complaints among what a script printed.
func reportsIn(blocks []value) (reports []report) {
	for _, block := range blocks {
		head := block.Bare()[:min(len(block.Bare()), statusBytes)]
		switch {
		case bytes.HasPrefix(head, []byte("[")):
			for _, element := range block.Inside().Elements() {
				reports = appendReport(reports, element)
			}
		case bytes.HasPrefix(head, []byte("{")):
			if text.ContainsAny(string(head), `exit_code\"`, `session_id\"`, `rejected\"`) {
				reports = appendReport(reports, block.Inside())
			}
		default:
			reports = appendReport(reports, block)
		}
	}
	return reports
}

func appendReport(reports []report, printed value) []report {
	for _, key := range [...]string{"value", "reason"} { // of Promise.allSettled
		if inner := printed.Get(key); inner != nil && printed.Get("status") != nil {
			printed = inner
		}
	}
	if code, found := printed.Get("exit_code").Int(); found {
		return append(reports, report{Result: transcript.Exited(code, printed.Get("output")), about: record.ShellCall})
	}
	if number, found := printed.Get("session_id").Int(); found {
		result := transcript.Result{Outcome: record.Running, Output: printed.Get("output")}
		return append(reports, report{Result: result, about: record.ShellCall, process: number})
	}
	message := transcript.TextOf(printed, statusBytes)
	outcome, found := clientFailure(message)
	if !found || !printed.IsString() {
		return reports
	}
	complaint := report{Result: transcript.Result{Outcome: outcome, Output: printed, Flags: record.NeverRan}}
	if text.ContainsAny(message, "apply_patch verification", "patch rejected") {
		complaint.about = record.EditCall
	}
	return append(reports, complaint)
}

// scriptOutput settles a script's calls. "Completed" says nothing of them: a script may catch an error and go on.
func (r *reader) scriptOutput(owner, header string, output value, blocks []value) {
	if number, found := transcript.NumberAfter(header, "running with cell ID"); found {
		r.running(owner, cell, number, nil)
		return
	}
	written, isKnown := r.Cursor.Waiting[scriptKey(owner)]
	delete(r.Cursor.Waiting, scriptKey(owner))
	calls := strings.Fields(written)
	if !isKnown { // a poll, or calls that are not written out
		calls = []string{owner}
	}
	reports := reportsIn(blocks)
	ending := transcript.Result{Outcome: record.Unknown, Output: output}
	if strings.HasPrefix(header, "\nScript failed") {
		ending = thrown(output, blocks)
	}
	if isKnown && r.itemsAreComplete(reports) {
		r.settleByItems(owner, calls, reports, ending)
	} else {
		r.settleInOrder(calls, reports, ending)
	}
}

// thrown is the result of a script that failed. If it was the client that complained, that has its own report.
func thrown(output value, blocks []value) transcript.Result {
	if len(blocks) > 0 {
		output = blocks[len(blocks)-1]
	}
	outcome, byClient := clientFailure(transcript.Body(transcript.TextOf(output, transcript.PromptLimit)))
	if !byClient {
		outcome = record.Failed
	} else if outcome == record.Failed && len(blocks) > 0 {
		outcome = record.Cancelled
	}
	return transcript.Result{Outcome: outcome, Output: output, Flags: record.NeverRan}
}

// itemsAreComplete reports whether all that ran has an item. Early paginated logs had none for commands.
func (r *reader) itemsAreComplete(reports []report) bool {
	if !r.Cursor.HasItems {
		return false
	}
	for step := range r.Recent(record.ShellCall, twinDepth) {
		if step.Flags.Has(record.Confirmed) {
			return true
		}
	}
	return !slices.ContainsFunc(reports, report.ran)
}

// settleByItems explains the calls that no item claimed: each was stopped, is still running, or was never made.
func (r *reader) settleByItems(owner string, calls []string, reports []report, ending transcript.Result) {
	for _, p := range reports {
		if p.ran() {
			continue
		}
		if at := r.firstOpen(calls, p.about); at >= 0 {
			r.settleReported(calls[at], p)
			calls = append(calls[:at], calls[at+1:]...)
		}
	}
	for _, id := range calls {
		if step := r.Step(id); isOpen(step) {
			r.Drop(step)
		}
	}
	if ending.Outcome == record.Failed { // the script's own error
		r.Call(record.Step{Kind: record.OtherTool, CallID: owner + "#script", Tool: scriptTool})
		r.settle(owner+"#script", ending)
	}
}

// settleInOrder gives each report to the next call that it can be about, and the script's ending to the rest.
func (r *reader) settleInOrder(calls []string, reports []report, ending transcript.Result) {
	for _, p := range reports {
		at := r.firstOpen(calls, p.about)
		if at < 0 && p.about == record.ShellCall {
			at = r.firstOpen(calls, "")
		}
		if at >= 0 {
			r.settleRest(calls[:at], transcript.Result{Outcome: record.Unknown})
			r.settleReported(calls[at], p)
			calls = calls[at+1:]
		}
	}
	r.settleRest(calls, ending)
}

// settleRest gives one result to several calls. Those after a failure never began.
func (r *reader) settleRest(calls []string, result transcript.Result) {
	for _, id := range calls {
		if !isOpen(r.Step(id)) {
			continue
		}
		r.settle(id, result)
		if result.Outcome == record.Failed {
			result = transcript.Result{Outcome: record.Cancelled}
		}
		result.Output = nil // it cannot be told which command printed what
	}
}

func (r *reader) settleReported(id string, p report) {
	if p.Outcome == record.Running {
		r.running(id, process, p.process, p.Output)
		return
	}
	r.setReportedResult(id, p.Result)
}

// firstOpen returns the position of the first call of a kind that has not ended, or -1.
func (r *reader) firstOpen(calls []string, kind record.StepKind) int {
	return slices.IndexFunc(calls, func(id string) bool {
		step := r.Step(id)
		return isOpen(step) && (kind == "" || step.Kind == kind)
	})
}

func isOpen(step *record.Step) bool {
	return step != nil && (step.Outcome == record.Pending || step.Outcome == record.Running)
}
