package copilot

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/transcript"
	"jardim/internal/model/record"
)

// Recognises looks for the keys of Copilot's own events. The events that Copilot sends to Claude Code's hooks
// differ from Claude Code's: they have a timestamp, and name a transcript only at a stop.
func (agent) Recognises(request *dialect.Request) bool {
	isOwn := request.Get("sessionId") != nil && request.Get("session_id") == nil
	isBorrowed := request.Get("hook_event_name") != nil &&
		(request.Get("transcript_path") == nil || request.Get("stop_reason") != nil)
	return request.Get("timestamp") != nil && (isOwn || isBorrowed)
}

// Decode reads an event in Copilot's own form or in Claude Code's.
func (a agent) Decode(request *dialect.Request, _ func(string) bool) dialect.Event {
	event := a.DecodeWithoutCall(request)
	if request.Get("hook_event_name") == nil {
		event.Moment = momentOf(request)
	}
	event.Session = request.First("parentAgentId", "parent_agent_id", "sessionId", "session_id").Text()
	event.SubagentID = request.First("agentId", "agent_id").Text()
	event.Subagent = event.Subagent || event.SubagentID != ""
	event.SessionLog = cmp.Or(request.First("transcriptPath", "transcript_path").Text(), a.logOf(event.Session))
	event.OwnLog = event.SessionLog
	if event.Subagent && event.Moment == dialect.Stop {
		event.OwnLog = "" // the parent's edits are in the same file
	}
	if tool := request.First("toolName", "tool_name").Text(); tool != "" {
		input := request.First("toolArgs", "tool_input").Unwrapped()
		event.Call = tools.Call(toolOf(tool, input), input)
		readResult(&event, request)
	}
	return event
}

// momentOf infers the moment from the keys, because Copilot's own events have no name.
func momentOf(request *dialect.Request) dialect.Moment {
	has := func(key string) bool { return request.Get(key) != nil }
	switch {
	case has("toolResult"):
		return dialect.AfterTool
	case has("toolName") && has("error"):
		return dialect.AfterFailedTool
	case has("toolName"):
		return dialect.BeforeTool
	case has("stopReason"):
		return dialect.Stop
	case has("source") && !has("prompt"):
		return dialect.SessionStart
	case has("reason"):
		return dialect.SessionEnd
	}
	return dialect.Other
}

func (a agent) logOf(session string) string {
	home, _ := os.UserHomeDir()
	return filepath.Join(a.Folder(home), sessionsFolder, filepath.Base(session), "events.jsonl")
}

func readResult(event *dialect.Event, request *dialect.Request) {
	if event.Moment == dialect.AfterFailedTool {
		event.Call.SetResult(record.Failed, transcript.TextOf(request.Get("error"), transcript.OutputEnds))
	}
	if event.Moment != dialect.AfterTool {
		return
	}
	output := request.Get("toolResult").Get("textResultForLlm")
	if output == nil {
		output = request.Get("tool_result").Get("text_result_for_llm")
	}
	result := transcript.Exited(0, output)
	if event.Call.Command != "" {
		result, _ = shellResult(output)
	}
	event.Call.SetResult(result.Outcome, transcript.TextOf(result.Output, transcript.OutputEnds))
}

// output is a reply to Copilot. A reply through Claude Code's hook entries also needs Nested.
type output struct {
	Permission string `json:"permissionDecision,omitempty"`
	Why        string `json:"permissionDecisionReason,omitempty"`
	Context    string `json:"additionalContext,omitempty"`
	Decision   string `json:"decision,omitempty"`
	Reason     string `json:"reason,omitempty"`

	Input *json.RawMessage `json:"modifiedArgs,omitempty"`

	Nested *dialect.ToolOutput `json:"hookSpecificOutput,omitempty"`
}

// Encode replies in JSON only, because Copilot does not tell the model the reason for a block by exit code.
func (agent) Encode(event dialect.Event, answer dialect.Answer) (dialect.Reply, error) {
	out := output{Why: cmp.Or(answer.Block, answer.Ask), Context: answer.Advice, Reason: answer.Hold}
	out.Input = answer.Input
	switch {
	case answer.Block != "":
		out.Permission = "deny"
	case answer.Ask != "":
		out.Permission = "ask"
	case answer.Hold != "":
		out.Decision = "block"
	}
	if event.Borrowed && out.Why+out.Context != "" {
		out.Nested = &dialect.ToolOutput{
			Event: dialect.EventName(event.Moment), Decision: out.Permission, Reason: out.Why, Context: out.Context,
		}
	}
	return dialect.JSONReply(out)
}
