// Package plugin is what the agents with no command hooks have in common. A script of jardim's, which the client
// loads, sends the common dialect's events to the hook and acts on a plain answer.
package plugin

import (
	_ "embed"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/transcript"
	"jardim/internal/model/record"
)

// Prelude opens every script. It defines ask(event) and askNow(event), which never throw.
//
//go:embed prelude.js
var Prelude string

// Dialect is spoken with a script that opens with Prelude.
type Dialect struct{ dialect.Common }

// DecodeWith reads an event, whose tool is named as the client names it.
func (d Dialect) DecodeWith(tools dialect.Toolbox, request *dialect.Request) dialect.Event {
	event := d.Frame(request)
	event.Call = tools.Call(request.Get("tool_name").Text(), request.Get("tool_input"))
	event.Call.ID = request.Get("tool_use_id").Text()
	output := transcript.TextOf(request.Get("output"), transcript.OutputEnds)
	switch event.Moment {
	case dialect.AfterTool:
		event.Call.End(record.Worked, output)
	case dialect.AfterFailedTool:
		event.Call.End(record.Failed, output)
	}
	return event
}

type answer struct {
	Block  string `json:"block,omitempty"`
	Advice string `json:"advice,omitempty"`
	Hold   string `json:"hold,omitempty"`
	Notice string `json:"notice,omitempty"`
}

// Encode never uses the exit code, which a crash would share.
func (Dialect) Encode(_ dialect.Event, said dialect.Answer) (dialect.Reply, error) {
	return dialect.JSONReply(answer{Block: said.Block, Advice: said.Advice, Hold: said.Hold, Notice: said.Notice})
}
