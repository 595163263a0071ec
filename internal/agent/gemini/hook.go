package gemini

import (
	"cmp"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

const (
	beforeTool  = "BeforeTool"
	afterTool   = "AfterTool"
	afterAgent  = "AfterAgent"
	preCompress = "PreCompress"

	unusedEvents = text.List("BeforeAgent BeforeModel AfterModel BeforeToolSelection " + preCompress)
)

// Sent knows it by the names of its events.
func (agent) Sent(request *dialect.Request) bool {
	name := request.Get("hook_event_name").Text()
	return name == beforeTool || name == afterTool || name == afterAgent || unusedEvents.Has(name)
}

// Decode reads a request.
func (a agent) Decode(request *dialect.Request, _ func(string) bool) dialect.Event {
	event := a.Frame(request)
	if tool := request.Get("tool_name").Text(); tool != "" {
		event.Call = toolsIn(event.Cwd).Call(tool, request.Get("tool_input"))
	}
	switch name := event.Name; {
	case name == beforeTool:
		event.At(dialect.BeforeTool)
	case name == afterTool:
		readEnding(&event, request)
	case name == afterAgent:
		event.At(dialect.Stop)
	case name == preCompress && request.Get("trigger").Is("manual"): // "auto" comes in every turn, compacted or not
		event.At(dialect.Compacted)
	case unusedEvents.Has(name):
		event.At(dialect.Other)
	}
	return event
}

func readEnding(event *dialect.Event, request *dialect.Request) {
	response := request.Get("tool_response")
	if response.Get("error").Present() {
		event.At(dialect.AfterFailedTool)
		event.Call.End(record.Failed, "") // advice would be dropped, so none must be spent
		return
	}
	event.At(dialect.AfterTool)
	result := transcript.Exited(0, nil)
	if event.Call.Command != "" {
		result = shellResult(transcript.TextOf(response.Get("llmContent"), transcript.OutputEnds))
	}
	event.Call.End(result.Outcome, result.Output.Text())
}

type output struct {
	Decision string `json:"decision,omitempty"`
	Reason   string `json:"reason,omitempty"`
	ToUser   string `json:"systemMessage,omitempty"`

	Tool *dialect.ToolOutput `json:"hookSpecificOutput,omitempty"`
}

// Encode never uses the exit code, which the installed command hides.
func (agent) Encode(event dialect.Event, answer dialect.Answer) (dialect.Reply, error) {
	out := output{Reason: cmp.Or(answer.Block, answer.Hold), ToUser: answer.Notice}
	if out.Reason != "" {
		out.Decision = "deny"
	}
	if answer.Advice != "" {
		out.Tool = &dialect.ToolOutput{Event: afterTool, Context: answer.Advice}
		if event.Moment == dialect.SessionStart {
			out.Tool.Event = dialect.NameOf(event.Moment)
		}
	}
	return dialect.JSONReply(out)
}
