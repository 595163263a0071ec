package codex

import (
	"bytes"
	"slices"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// statusBytes is how many bytes of a printed value are searched for an exit code or an error from the client.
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

// printedResultsIn finds the calls' results and the client's errors in a script's output.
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
		result := transcript.Exited(code, printed.Get("output"))
		return append(results, printedResult{Result: result, about: record.ShellCall})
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

// scriptOutput sets the results of a script's calls. "Script completed" does not mean that they worked,
// because a script may catch an error and continue.
func (r *reader) scriptOutput(owner, header string, output value, blocks []value) {
	if number, found := transcript.NumberAfter(header, "running with cell ID"); found {
		r.running(owner, cell, number, nil)
		return
	}
	written, isKnown := r.Cursor.Waiting[scriptKey(owner)]
	delete(r.Cursor.Waiting, scriptKey(owner))
	calls := strings.Fields(written)
	if !isKnown { // a poll, or a script whose calls are not literals
		calls = []string{owner}
	}
	results := printedResultsIn(blocks)
	ofScript := transcript.Result{Outcome: record.Unknown, Output: output}
	if strings.HasPrefix(header, "\nScript failed") {
		ofScript = scriptError(output, blocks)
	}
	if isKnown && r.itemsAreComplete(results) {
		r.endCallsByItems(owner, calls, results, ofScript)
	} else {
		r.endCallsInOrder(calls, results, ofScript)
	}
}

// scriptError returns the result of a script that failed. If the error is the client's and was printed, it
// already has a printedResult, so the remaining calls count as cancelled.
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

// itemsAreComplete reports whether every call that ran has an item. Early paginated logs had no items for commands.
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

// endCallsByItems handles the calls that have no item. Each was stopped, is still running, or was never made.
func (r *reader) endCallsByItems(owner string, calls []string, results []printedResult, ofScript transcript.Result) {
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
	if ofScript.Outcome == record.Failed { // the script's own error
		r.Call(record.Step{Kind: record.OtherTool, CallID: owner + "#script", Tool: scriptTool})
		r.endCall(owner+"#script", ofScript)
	}
}

// endCallsInOrder gives each printed result to the next call of the right kind, and the script's own result
// to the remaining calls.
func (r *reader) endCallsInOrder(calls []string, results []printedResult, ofScript transcript.Result) {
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
	r.endOpenCalls(calls, ofScript)
}

// endOpenCalls gives a result to the calls that have not ended. If it is a failure, the first call fails and
// the rest are cancelled.
func (r *reader) endOpenCalls(calls []string, result transcript.Result) {
	for _, id := range calls {
		if !isOpen(r.Step(id)) {
			continue
		}
		r.endCall(id, result)
		if result.Outcome == record.Failed {
			result = transcript.Result{Outcome: record.Cancelled}
		}
		result.Output = nil // only the first call gets the output, which cannot be split by command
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
