package cursor

import (
	"cmp"
	"encoding/json"
	"strings"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
	"jardim/internal/model/record"
)

const beforeTool = "preToolUse"

// Recognises looks for cursor_version, which every event has.
func (agent) Recognises(request *dialect.Request) bool { return request.Get("cursor_version") != nil }

// Decode reads a request. It leaves OwnLog empty, so that gates do not read Cursor's log, which has no
// results and may be written late.
func (agent) Decode(request *dialect.Request, _ func(string) bool) dialect.Event {
	event := dialect.Event{
		Moment:     momentOf(request),
		Session:    request.First("conversation_id", "session_id").Text(),
		Turn:       request.Get("generation_id").Text(),
		Cwd:        cmp.Or(request.Get("cwd").Text(), append(request.Get("workspace_roots").Texts(), "")[0]),
		SessionLog: request.Get("transcript_path").Text(),
	}
	if tool := request.Get("tool_name").Text(); tool != "" {
		event.Call = tools.Call(tool, request.ToolInput())
		event.Call.ID = request.Get("tool_use_id").Text()
	} else if command := request.Get("command"); command.IsString() {
		event.Call = dialect.Call{Tool: dialect.Shell, Command: command.Text()}
	}
	switch event.Moment {
	case dialect.AfterTool:
		readOutput(&event.Call, request.First("tool_output", "tool_response"))
	case dialect.AfterFailedTool:
		readFailure(&event.Call, request)
	}
	return event
}

// momentOf ignores case, to accept Claude Code's event names too. A stop after an abort or an error is Other,
// so that the hook never holds it.
func momentOf(request *dialect.Request) dialect.Moment {
	switch strings.ToLower(request.Get("hook_event_name").Text()) {
	case "pretooluse", "beforeshellexecution":
		return dialect.BeforeTool
	case "posttooluse":
		return dialect.AfterTool
	case "posttoolusefailure":
		return dialect.AfterFailedTool
	case "sessionstart":
		return dialect.SessionStart
	case "sessionend":
		return dialect.SessionEnd
	case "stop":
		if status := request.Get("status"); !status.Is("aborted") && !status.Is("error") {
			return dialect.Stop
		}
	}
	return dialect.Other
}

// readOutput reads a result, which may be JSON inside a string. A command with no exit code has an unknown outcome.
func readOutput(call *dialect.Call, output jsonscan.Value) {
	output = output.Unwrapped()
	code, hasCode := output.Get("exitCode").Int()
	outcome := transcript.Exited(code, nil).Outcome
	if !hasCode && call.Command != "" {
		outcome = record.Unknown
	}
	call.SetResult(outcome, dialect.OutputIn(output, output.Get("output"), output.Get("stdout"), output.Get("stderr")))
}

func readFailure(call *dialect.Call, request *dialect.Request) {
	switch {
	case request.Get("failure_type").Is("permission_denied"):
		call.SetResult(record.Denied, "")
	case request.Get("is_interrupt").True():
		call.SetResult(record.Cancelled, "")
	default:
		call.SetResult(record.Failed, dialect.OutputIn(request.Get("error_message")))
	}
}

// output is a reply to Cursor. A block or a hold through Claude Code's hook entries also needs the last three fields.
type output struct {
	Permission string `json:"permission,omitempty"`
	ToAgent    string `json:"agent_message,omitempty"`
	ToUser     string `json:"user_message,omitempty"`
	Context    string `json:"additional_context,omitempty"`
	FollowUp   string `json:"followup_message,omitempty"`

	Input *json.RawMessage `json:"updated_input,omitempty"`

	Decision string              `json:"decision,omitempty"`
	Reason   string              `json:"reason,omitempty"`
	Nested   *dialect.ToolOutput `json:"hookSpecificOutput,omitempty"`
}

// Encode replies in JSON only, because the installed command always exits with 0.
func (agent) Encode(event dialect.Event, answer dialect.Answer) (dialect.Reply, error) {
	out := output{ToAgent: answer.Block, Context: answer.Advice, FollowUp: answer.Hold, Input: answer.Input}
	if answer.Block != "" {
		out.Permission = "deny"
		out.ToUser = strings.TrimSpace(answer.Block + "\n" + answer.Notice)
	}
	if event.Borrowed && answer.Block != "" {
		out.Nested = &dialect.ToolOutput{Event: dialect.PreToolUse, Decision: out.Permission, Reason: answer.Block}
	}
	if event.Borrowed && answer.Hold != "" {
		out.Decision, out.Reason = "block", answer.Hold
	}
	return dialect.JSONReply(out)
}
