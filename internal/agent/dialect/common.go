package dialect

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// The common dialect's events around a tool call.
const (
	PreToolUse         = "PreToolUse"
	PostToolUse        = "PostToolUse"
	PostToolUseFailure = "PostToolUseFailure"
)

// blockCode is the only exit code that blocks a call in the common dialect.
const blockCode = 2

// Common is Claude Code's dialect, which other clients copy. An agent embeds it and overrides what differs.
type Common struct{ Tools ToolNames }

// StandsFor lets a rule name a tool by the agent's own name for it.
func (c Common) StandsFor(tool, name string) bool {
	return c.Tools.nameOf(name) == tool && !c.Tools.Deleters.Has(name)
}

// Recognises returns false, because nothing in the common dialect identifies the client.
func (Common) Recognises(*Request) bool { return false }

// Decode reads a request.
func (c Common) Decode(request *Request, isShell func(string) bool) Event {
	event := c.DecodeWithoutCall(request)
	event.Call = decodeCall(request, isShell)
	readResult(&event, request)
	return event
}

// DecodeWithoutCall reads everything in a request except the tool call.
func (Common) DecodeWithoutCall(request *Request) Event {
	name := request.Get("hook_event_name").Text()
	if name == "" && len(request.Get("tool_name").Bare()) > 0 {
		name = PreToolUse
	}
	event := Event{
		Moment:     momentOf(name),
		Session:    request.Get("session_id").Text(),
		Turn:       request.Get("prompt_id").Text(),
		Cwd:        request.Get("cwd").Text(),
		SubagentID: request.Get("agent_id").Text(),
		SessionLog: request.Get("transcript_path").Text(),
		OwnLog:     request.Get("agent_transcript_path").Text(),
	}
	if event.Moment == Unknown {
		event.Name = name
	}
	source := request.Get("source")
	event.Resumed, event.Emptied = source.Is("resume"), source.Is("compact") || source.Is("clear")
	event.Planning = request.Get("permission_mode").Is("plan")
	event.Waiting = slices.ContainsFunc(request.Get("background_tasks").Elements(), isRunningSubagent)
	event.Subagent = event.SubagentID != "" || name == "SubagentStop"
	if event.SubagentID == "" {
		event.OwnLog = cmp.Or(event.OwnLog, event.SessionLog)
	}
	return event
}

// isRunningSubagent reports whether a background task is an unfinished subagent. Background commands do not
// count, because a server may never end.
func isRunningSubagent(task jsonscan.Value) bool {
	const agents, unfinished text.List = "subagent workflow", "running pending"
	return agents.Has(task.Get("type").Text()) && unfinished.Has(task.Get("status").Text())
}

// readResult sets the outcome and output of a call that has ended. An interrupted call's output is ignored.
func readResult(event *Event, request *Request) {
	call := &event.Call
	response := request.Get("tool_response")
	switch {
	case event.Moment != AfterTool && event.Moment != AfterFailedTool:
	case request.Get("is_interrupt").True(), call.Command != "" && response.Get("interrupted").True():
		call.Outcome = record.Cancelled
	case event.Moment == AfterFailedTool:
		call.Outcome = record.Failed
		call.Output = transcript.WithoutHeader(OutputIn(request.Get("error")))
	case call.Command == "":
		call.Outcome = record.Worked
	default:
		call.Outcome = record.Worked
		call.Output = OutputIn(response, response.Get("stdout"), response.Get("stderr"))
	}
}

// OutputIn joins the values that are text, keeping both ends of a long one.
func OutputIn(values ...jsonscan.Value) string {
	var parts []string
	for _, value := range values {
		if part := transcript.TextOf(value, transcript.OutputEnds); part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, "\n")
}

// Outcome returns the event's own outcome, because the common dialect has separate events for success and failure.
func (Common) Outcome(event Event) record.Outcome { return event.Call.Outcome }

// eventNames are the common dialect's names for the moments.
var eventNames = [...]string{
	Other:           "",
	SessionStart:    "SessionStart",
	SubagentStart:   "SubagentStart",
	Compacted:       "Compacted", // sent by jardim's plugins
	BeforeTool:      PreToolUse,
	AfterTool:       PostToolUse,
	AfterFailedTool: PostToolUseFailure,
	Stop:            "Stop",
	SessionEnd:      "SessionEnd",
}

// EventName returns the event name to put in a reply that gives advice at this moment.
func EventName(moment Moment) string {
	switch moment {
	case SessionStart, SubagentStart, AfterTool, AfterFailedTool:
		return eventNames[moment]
	default:
		return PreToolUse
	}
}

func momentOf(name string) Moment {
	switch at := slices.Index(eventNames[:], name); {
	case at >= 0:
		return Moment(at)
	case name == "SubagentStop":
		return Stop
	case unusedEvents.Has(name):
		return Other
	}
	return Unknown
}

// unusedEvents are known events that the hook ignores if a user has configured it for them.
const unusedEvents = text.List(`UserPromptSubmit Notification PermissionRequest PermissionDenied PreCompact PostCompact
	StopFailure Interrupt Setup TeammateIdle TaskCreated TaskCompleted InstructionsLoaded ConfigChange
	CwdChanged FileChanged WorktreeCreate WorktreeRemove Elicitation ElicitationResult PostToolBatch`)

// output has only the keys that every client knows, because Codex rejects any other.
type output struct {
	Decision string      `json:"decision,omitempty"`
	Reason   string      `json:"reason,omitempty"`
	ToUser   string      `json:"systemMessage,omitempty"`
	Tool     *ToolOutput `json:"hookSpecificOutput,omitempty"`
}

// ToolOutput is the part of an answer that is about a call.
type ToolOutput struct {
	Event    string `json:"hookEventName"`
	Decision string `json:"permissionDecision,omitempty"`
	Reason   string `json:"permissionDecisionReason,omitempty"`
	Context  string `json:"additionalContext,omitempty"`

	Input *json.RawMessage `json:"updatedInput,omitempty"`
}

// Encode blocks a call with the exit code, and gives every other answer in JSON.
func (Common) Encode(event Event, answer Answer) (Reply, error) {
	if answer.Block != "" {
		reply, err := JSONReply(output{ToUser: answer.Notice})
		reply.Stderr, reply.ExitCode = answer.Block+"\n", blockCode
		return reply, err
	}
	out := output{Reason: answer.Hold, ToUser: answer.Notice}
	if answer.Hold != "" {
		out.Decision = "block"
	}
	if answer.Ask != "" || answer.Advice != "" || answer.Input != nil {
		out.Tool = &ToolOutput{
			Event: EventName(event.Moment), Reason: answer.Ask, Context: answer.Advice, Input: answer.Input,
		}
	}
	if answer.Ask != "" {
		out.Tool.Decision = "ask"
	}
	return JSONReply(out)
}
