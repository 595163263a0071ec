package dialect

import (
	_ "embed"
	"encoding/json"

	"jardim/internal/agent/transcript"
	"jardim/internal/model/record"
)

// PluginPrelude starts every plugin script. It defines ask(event) and askNow(event), which never throw.
//
//go:embed prelude.js
var PluginPrelude string

// Plugin is the dialect of jardim's own plugin scripts.
type Plugin struct{ Common }

// Decode reads an event from the script, and translates the client's name for the tool.
func (d Plugin) Decode(request *Request, _ func(string) bool) Event {
	event := d.DecodeWithoutCall(request)
	event.Call = d.Tools.Call(request.Get("tool_name").Text(), request.Get("tool_input"))
	event.Call.ID = request.Get("tool_use_id").Text()
	output := transcript.TextOf(request.Get("output"), transcript.OutputEnds)
	switch event.Moment {
	case AfterTool:
		event.Call.SetResult(record.Worked, output)
	case AfterFailedTool:
		event.Call.SetResult(record.Failed, output)
	}
	return event
}

type answer struct {
	Block  string `json:"block,omitempty"`
	Advice string `json:"advice,omitempty"`
	Hold   string `json:"hold,omitempty"`
	Notice string `json:"notice,omitempty"`

	Input *json.RawMessage `json:"input,omitempty"`
}

// Encode replies in JSON only, because a block by exit code would look like a crash.
func (Plugin) Encode(_ Event, said Answer) (Reply, error) {
	return JSONReply(answer{
		Block: said.Block, Advice: said.Advice, Hold: said.Hold, Notice: said.Notice, Input: said.Input,
	})
}
