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

// printedResult is what a script printed, or threw, about one of its calls.
type printedResult struct {
	transcript.Result
	about   record.StepKind // "" if it could be either kind
	process int             // of a command that is still running
}

func (p printedResult) ran() bool {
	return p.Outcome != record.Running && !p.Flags.Has(record.NeverRan)
}

// printedResultsIn finds the results and the client's complaints among what a script printed.
func printedResultsIn(blocks []value) (results []printedResult) {
	for _, block := range blocks {
		head := block.Bare()[:min(len(block.Bare()), statusBytes)]
		switch {
		case bytes.HasPrefix(head, []byte("[")):
			for _, element := range block.Inside().Elements() {
				results = appendPrinted(results, element)
			}
		case bytes.HasPrefix(head, []byte("{")):
			if text.ContainsAny(string(head), `exit_code\"`, `session_id\"`, `rejected\"`) {
				results = appendPrinted(results, block.Inside())
			}
		default:
			results = appendPrinted(results, block)
		}
	}
	return results
}

func appendPrinted(results []printedResult, printed value) []printedResult {
	for _, key := range [...]string{"value", "reason"} { // of Promise.allSettled
		if inner := printed.Get(key); inner != nil && printed.Get("status") != nil {
			printed = inner
		}
	}
	if code, found := printed.Get("exit_code").Int(); found {
		return append(results, printedResult{Result: transcript.Exited(code, printed.Get("output")), about: record.ShellCall})
	}
	if number, found := printed.Get("session_id").Int(); found {
		result := transcript.Result{Outcome: record.Running, Output: printed.Get("output")}
		return append(results, printedResult{Result: result, about: record.ShellCall, process: number})
	}
	message := transcript.TextOf(printed, statusBytes)
	outcome, found := clientFailure(message)
	if !found || !printed.IsString() {
		return results
	}
	clientError := printedResult{Result: transcript.Result{Outcome: outcome, Output: printed, Flags: record.NeverRan}}
	if text.ContainsAny(message, "apply_patch verification", "patch rejected") {
		clientError.about = record.EditCall
	}
	return append(results, clientError)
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
	results := printedResultsIn(blocks)
	scriptResult := transcript.Result{Outcome: record.Unknown, Output: output}
	if strings.HasPrefix(header, "\nScript failed") {
		scriptResult = scriptError(output, blocks)
	}
	if isKnown && r.itemsAreComplete(results) {
		r.endCallsByItems(owner, calls, results, scriptResult)
	} else {
		r.endCallsInOrder(calls, results, scriptResult)
	}
}

// scriptError is the result of a script that failed. If it was the client that complained, that has its own report.
func scriptError(output value, blocks []value) transcript.Result {
	if len(blocks) > 0 {
		output = blocks[len(blocks)-1]
	}
	outcome, byClient := clientFailure(transcript.WithoutHeader(transcript.TextOf(output, transcript.PromptLimit)))
	if !byClient {
		outcome = record.Failed
	} else if outcome == record.Failed && len(blocks) > 0 {
		outcome = record.Cancelled
	}
	return transcript.Result{Outcome: outcome, Output: output, Flags: record.NeverRan}
}

// itemsAreComplete reports whether all that ran has an item. Early paginated logs had none for commands.
func (r *reader) itemsAreComplete(results []printedResult) bool {
	if !r.Cursor.HasItems {
		return false
	}
	for step := range r.Recent(record.ShellCall, matchDepth) {
		if step.Flags.Has(record.Confirmed) {
			return true
		}
	}
	return !slices.ContainsFunc(results, printedResult.ran)
}

// endCallsByItems explains the calls that no item claimed: each was stopped, is still running, or was never made.
func (r *reader) endCallsByItems(owner string, calls []string, results []printedResult, scriptResult transcript.Result) {
	for _, p := range results {
		if p.ran() {
			continue
		}
		if at := r.firstOpen(calls, p.about); at >= 0 {
			r.applyPrinted(calls[at], p)
			calls = append(calls[:at], calls[at+1:]...)
		}
	}
	for _, id := range calls {
		if step := r.Step(id); isOpen(step) {
			r.Drop(step)
		}
	}
	if scriptResult.Outcome == record.Failed { // the script's own error
		r.Call(record.Step{Kind: record.OtherTool, CallID: owner + "#script", Tool: scriptTool})
		r.endCall(owner+"#script", scriptResult)
	}
}

// endCallsInOrder gives each report to the next call that it can be about, and the script's ending to the rest.
func (r *reader) endCallsInOrder(calls []string, results []printedResult, scriptResult transcript.Result) {
	for _, p := range results {
		at := r.firstOpen(calls, p.about)
		if at < 0 && p.about == record.ShellCall {
			at = r.firstOpen(calls, "")
		}
		if at >= 0 {
			r.endOpenCalls(calls[:at], transcript.Result{Outcome: record.Unknown})
			r.applyPrinted(calls[at], p)
			calls = calls[at+1:]
		}
	}
	r.endOpenCalls(calls, scriptResult)
}

// endOpenCalls gives one result to several calls. Those after a failure never began.
func (r *reader) endOpenCalls(calls []string, result transcript.Result) {
	for _, id := range calls {
		if !isOpen(r.Step(id)) {
			continue
		}
		r.endCall(id, result)
		if result.Outcome == record.Failed {
			result = transcript.Result{Outcome: record.Cancelled}
		}
		result.Output = nil // it cannot be told which command printed what
	}
}

func (r *reader) applyPrinted(id string, p printedResult) {
	if p.Outcome == record.Running {
		r.running(id, process, p.process, p.Output)
		return
	}
	r.endReportedCall(id, p.Result)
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
