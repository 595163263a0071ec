package gemini

import (
	"cmp"
	"encoding/json"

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

// Recognises looks for Gemini's event names.
func (agent) Recognises(request *dialect.Request) bool {
	name := request.Get("hook_event_name").Text()
	return name == beforeTool || name == afterTool || name == afterAgent || unusedEvents.Has(name)
}

// Decode reads a request.
func (a agent) Decode(request *dialect.Request, _ func(string) bool) dialect.Event {
	event := a.DecodeWithoutCall(request)
	if tool := request.Get("tool_name").Text(); tool != "" {
		event.Call = toolsIn(event.Cwd).Call(tool, request.Get("tool_input"))
	}
	switch name := event.Name; {
	case name == beforeTool:
		event.SetMoment(dialect.BeforeTool)
	case name == afterTool:
		readResult(&event, request)
	case name == afterAgent:
		event.SetMoment(dialect.Stop)
	case name == preCompress && request.Get("trigger").Is("manual"): // "auto" is sent every turn
		event.SetMoment(dialect.Compacted)
	case unusedEvents.Has(name):
		event.SetMoment(dialect.Other)
	}
	return event
}

func readResult(event *dialect.Event, request *dialect.Request) {
	response := request.Get("tool_response")
	if response.Get("error").Present() {
		event.SetMoment(dialect.AfterFailedTool)
		event.Call.SetResult(record.Failed, "") // no output: Gemini would discard any advice about it
		return
	}
	event.SetMoment(dialect.AfterTool)
	result := transcript.Exited(0, nil)
	if event.Call.Command != "" {
		result = shellResult(transcript.TextOf(response.Get("llmContent"), transcript.OutputEnds))
	}
	event.Call.SetResult(result.Outcome, result.Output.Text())
}

type output struct {
	Decision string `json:"decision,omitempty"`
	Reason   string `json:"reason,omitempty"`
	ToUser   string `json:"systemMessage,omitempty"`

	Tool *toolOutput `json:"hookSpecificOutput,omitempty"`
}

type toolOutput struct {
	Event   string           `json:"hookEventName"`
	Context string           `json:"additionalContext,omitempty"`
	Input   *json.RawMessage `json:"tool_input,omitempty"`
}

// Encode replies in JSON only, because the installed command always exits with 0.
func (agent) Encode(event dialect.Event, answer dialect.Answer) (dialect.Reply, error) {
	out := output{Reason: cmp.Or(answer.Block, answer.Hold), ToUser: answer.Notice}
	if out.Reason != "" {
		out.Decision = "deny"
	}
	if answer.Advice != "" {
		out.Tool = &toolOutput{Event: afterTool, Context: answer.Advice}
		if event.Moment == dialect.SessionStart {
			out.Tool.Event = dialect.EventName(event.Moment)
		}
	}
	if answer.Input != nil {
		out.Tool = &toolOutput{Event: beforeTool, Input: answer.Input}
	}
	return dialect.JSONReply(out)
}
