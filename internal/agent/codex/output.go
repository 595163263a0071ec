package codex

import (
	"bytes"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// headerBytes is how much of an output is taken as its header, if the header's end is not marked.
const headerBytes = 600

// output reads a call's result. It takes the status only from the header, because the body may contain the
// same phrases.
func (r *reader) output(id string, output value) {
	owner, wasPoll := r.endPoll(id)
	if output.IsObject() {
		output = output.Get("content")
	}
	parts := transcript.TextParts(output)
	if len(parts) == 0 {
		r.endCall(id, transcript.Exited(0, nil))
		return
	}
	if result, found := resultInJSON(parts[0]); found {
		r.endCall(owner, result)
		return
	}
	header := headerOf(parts[0])
	if strings.HasPrefix(header, "\nScript ") {
		r.scriptOutput(owner, header, output, parts[1:])
		return
	}
	if outcome, found := clientFailure(header); found {
		if wasPoll { // it is the poll that failed, not the job
			r.Call(otherStep(id, "write_stdin"))
		}
		r.endReportedCall(id, transcript.Result{Outcome: outcome, Output: output, Flags: record.NeverRan})
		return
	}
	if code, found := exitCodeIn(header); found {
		r.endCall(owner, transcript.Exited(code, output))
		return
	}
	if number, found := transcript.NumberAfter(header, "\nProcess running with session ID"); found {
		r.running(owner, process, number, output)
		return
	}
	r.endedWithoutStatus(id, output)
}

// resultInJSON reads the older form of an output: JSON, inside a string.
func resultInJSON(part value) (transcript.Result, bool) {
	raw := part.Bare()
	if !bytes.HasPrefix(raw, []byte(`{\"output\"`)) && !bytes.HasPrefix(raw, []byte(`{\"metadata\"`)) {
		return transcript.Result{}, false
	}
	object := decoded(part)
	code, found := object.Get("metadata", "exit_code").Int()
	return transcript.Exited(code, object.Get("output")), found
}

// headerOf returns the lines before the body, each after a line end.
func headerOf(part value) string {
	raw := part.Bare()
	header := raw[:min(len(raw), headerBytes)]
	if bytes.Index(raw, []byte("Output:")) > 0 { // a faster search than the next one
		if before, _, found := bytes.Cut(raw, []byte(`\nOutput:`)); found {
			header = before
		}
	}
	return "\n" + jsonscan.Unescape(header)
}

func exitCodeIn(header string) (int, bool) {
	if code, found := transcript.NumberAfter(header, "\nProcess exited with code"); found {
		return code, true
	}
	return transcript.NumberAfter(header, "\nExit code")
}

// endReportedCall is endCall, and also counts a refusal as an interruption.
func (r *reader) endReportedCall(id string, result transcript.Result) {
	r.endCall(id, result)
	if result.Outcome == record.Refused {
		r.Cursor.Context |= record.AfterInterrupt
	}
}

// endedWithoutStatus ends a call whose output has no status. A command's outcome is unknown; any other call worked.
func (r *reader) endedWithoutStatus(id string, output value) {
	if step := r.Step(id); step != nil && step.Kind == record.ShellCall {
		r.endCall(id, transcript.Result{Outcome: record.Unknown, Output: output})
		return
	}
	r.endCall(id, transcript.Exited(0, nil))
}

// failureOf classifies the message of a call that is known not to have worked.
func failureOf(message string) record.Outcome {
	if outcome, found := clientFailure(message); found {
		return outcome
	}
	return record.Failed
}

// clientFailure classifies the texts that Codex gives in place of an exit code.
func clientFailure(message string) (record.Outcome, bool) {
	message = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(message), "Script error:"))
	message = strings.TrimPrefix(message, "Error: ") // as a script prints what it caught
	opensWith := func(prefixes ...string) bool { return text.HasAnyPrefix(message, prefixes...) }
	switch {
	case opensWith("exec command rejected by user", "patch rejected by user", "user rejected"):
		return record.Refused, true
	case opensWith("aborted", "user cancelled"):
		return record.Cancelled, true
	case opensWith("Command blocked by PreToolUse hook", "Tool call blocked by", "approval policy is",
		"patch rejected", "This action was rejected"):
		return record.Denied, true
	case opensWith("exec_command failed"):
		return whyCommandDidNotStart(message), true
	case opensWith("failed to parse function arguments", "write_stdin failed", "collab spawn failed",
		"apply_patch verification failed", "timeout_ms must be", "failed in sandbox", "execution error",
		"unsupported call"):
		return record.Failed, true
	}
	return "", false
}

func whyCommandDidNotStart(message string) record.Outcome {
	firstLine, _, _ := strings.Cut(message, "\n")
	switch {
	case strings.Contains(firstLine, "rejected by user"):
		return record.Refused
	case text.ContainsAny(firstLine, "blocked by policy", "Rejected("):
		return record.Denied
	}
	return record.Failed
}
