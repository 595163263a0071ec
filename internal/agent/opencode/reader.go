package opencode

import (
	"strings"
	"time"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// userCommandNotice precedes a command that the user ran, which OpenCode then logs as the agent's.
const userCommandNotice = "The following tool was executed by the user"

// reader reads records in the form of an export: {info} for the session, then {info, parts} for each message.
// In version 2, a message is {info: {role, message}} in the database, and has no wrapper in an export.
type reader struct {
	*transcript.Builder
	record, info, part transcript.Fields
	role               jsonscan.Value
}

// NewReader returns a reader for OpenCode's records.
func (agent) NewReader(session *transcript.Builder) transcript.Reader {
	return &reader{Builder: session}
}

// Parse reports whether the record is a JSON object.
func (r *reader) Parse(line []byte) bool {
	whole := r.record.Parse(line)
	info := r.record.Get("info")
	if info == nil {
		r.info.Parse(line)
		r.role = r.info.Get("type")
		return whole
	}
	r.info.Parse(info)
	r.role = r.info.Get("role")
	if message := r.info.Get("message"); message != nil {
		r.info.Parse(message)
	}
	return whole
}

func (r *reader) isHeader() bool {
	return r.record.Get("info") != nil && strings.HasPrefix(r.info.Get("id").Text(), sessionPrefix)
}

// Confidence recognises a session's header.
func (r *reader) Confidence() transcript.Confidence { return r.record.CertainIf(r.isHeader()) }

// Time returns when the message was begun.
func (r *reader) Time() (time.Time, bool) {
	milliseconds, known := r.info.Get("time").Get("created").Int()
	return time.UnixMilli(int64(milliseconds)), known
}

// identity returns the message's time, which stays the same in forks and in version 2's copies.
func (r *reader) identity() string { return string(r.info.Get("time").Get("created")) }

// Apply adds the record to the session.
func (r *reader) Apply() {
	parts := append(r.record.Get("parts").Elements(), r.info.Get("content").Elements()...)
	switch {
	case r.isHeader():
		r.ID, r.Parent = r.info.Get("id").Text(), r.info.Get("parentID").Text()
		r.Subagent = r.Parent != ""
		r.SetCwd(r.info.Get("directory"))
		r.SetCwd(r.info.Get("location").Get("directory"))
	case r.role.Is("user"):
		r.user(parts)
	case r.role.Is("assistant"):
		r.assistant(parts)
	}
}

func (r *reader) user(parts []jsonscan.Value) {
	typed := []string{transcript.TextOf(r.info.Get("text"), transcript.OutputEnds)}
	r.Cursor.Turn = ""
	for _, part := range parts {
		if part.Get("text").Is(userCommandNotice) {
			r.Cursor.Turn = userCommandNotice
		}
		if part.Get("type").Is("text") && !part.Get("synthetic").True() && !part.Get("ignored").True() {
			typed = append(typed, transcript.TextOf(part.Get("text"), transcript.OutputEnds))
		}
	}
	if r.Subagent {
		r.Mark(record.Turn)
	} else {
		r.Prompt(transcript.AfterBlocks(strings.Join(typed, "\n")), r.identity(), 0)
	}
}

func (r *reader) assistant(parts []jsonscan.Value) {
	if r.Cursor.Turn == userCommandNotice {
		r.Cursor.Turn = ""
		return
	}
	for _, part := range parts {
		r.part.Parse(part)
		if kind := r.part.Get("type"); kind.Is("text") {
			r.AgentMessage(r.part.Get("text"))
		} else if kind.Is("tool") {
			r.call()
		}
	}
	if fault := r.info.Get("error"); fault.Get("name").Is("MessageAbortedError") || fault.Get("type").Is("aborted") {
		r.Interrupted()
	}
}

func (r *reader) call() {
	id, tool, state := r.part.Get("callID"), r.part.Get("tool"), r.part.Get("state")
	if id == nil {
		id, tool = r.part.Get("id"), r.part.Get("name")
	}
	logged := dialect.LoggedCall{ID: id.Text(), Tool: tool.Text(), Input: state.Get("input"), Identity: r.identity()}
	tools.AddCall(r.Builder, logged)
	ofCommand := tools.Shells.Has(logged.Tool)
	switch status := state.Get("status"); {
	case status.Is("error"):
		r.failed(logged.ID, state.Get("error"), ofCommand)
	case status.Is("completed") && ofCommand:
		r.SetResult(logged.ID, commandResult(state))
	case status.Is("completed"):
		r.SetResult(logged.ID, transcript.Exited(0, nil))
	}
}

func commandResult(state jsonscan.Value) transcript.Result {
	output := transcript.WithoutAdvice(state.Get("output"))
	if parts := transcript.TextParts(state.Get("content")); len(parts) > 0 {
		output = transcript.WithoutAdvice(parts[0]) // the others are the exit code, and plugins' additions
	}
	if code, exited := state.Get("metadata", "exit").Int(); exited {
		if own := state.Get("metadata", "output"); own.IsString() && len(own) < transcript.OutputEnds {
			output = own // has no additions from plugins, but is truncated when long
		}
		return transcript.Exited(code, output)
	}
	switch said := transcript.TextOf(output, transcript.OutputEnds); {
	case strings.Contains(said, "User aborted the command"):
		return transcript.Result{Outcome: record.Cancelled}
	case strings.Contains(said, "after exceeding timeout"), state.Get("metadata", "timeout").True():
		return transcript.Result{Outcome: record.Failed, Output: output}
	case state.Get("metadata", "status").Is("running"):
		return transcript.Result{Outcome: record.Running}
	}
	return transcript.Result{Outcome: record.Unknown, Output: output}
}

func (r *reader) failed(id string, fault jsonscan.Value, ofCommand bool) {
	message := fault
	if fault.IsObject() {
		message = fault.Get("message")
	}
	said := strings.TrimPrefix(message.Text(), "Error: ")
	result := transcript.Result{Outcome: outcomeOf(said, fault.Get("type").Text(), ofCommand), Flags: record.NeverRan}
	result.Output = jsonscan.String(said)
	r.SetResult(id, result)
	if result.Outcome != record.Refused {
		return
	}
	r.Cursor.Context |= record.AfterInterrupt
	if _, feedback, given := strings.Cut(said, "following feedback: "); given {
		r.Prompt(feedback, id+r.identity(), record.Feedback)
	}
}

func outcomeOf(said, kind string, ofCommand bool) record.Outcome {
	isMisuse := kind == "tool.execution" ||
		text.ContainsAny(said, "invalid arguments", "Invalid ", "ENOENT", "NotFound")
	switch {
	case strings.HasPrefix(said, "The user has specified a rule"):
		return record.Denied
	case kind == "permission.rejected", text.HasAnyPrefix(said, "The user rejected", "The user dismissed"):
		return record.Refused
	case kind == "aborted", text.HasAnyPrefix(said, "Tool execution aborted", "Tool execution interrupted"):
		return record.Cancelled
	case strings.HasPrefix(said, transcript.HookMark), ofCommand && !isMisuse: // a plugin's block has no prefix
		return record.Denied
	}
	return record.Failed
}
