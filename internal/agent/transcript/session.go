// Package transcript is what reading any agent's log has in common: it streams
// the lines, and builds the few steps that jardim needs from what that agent's
// Reader finds in them. No format is stable, so unknown records are passed over
// and no line fails a file. All text that leaves the package is redacted.
package transcript

import (
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// HookMark opens every reason that jardim's own hook gives.
const HookMark = "[jardim:"

// Cursor is what reading needs in order to go on where it stopped. It is stored,
// so a Reader keeps here all that it remembers from one line to the next.
type Cursor struct {
	Offset int64 `json:"byte"`
	Lines  int   `json:"linhas"` // line ends passed

	Cwd       string       `json:"cwd,omitempty"`
	Time      int64        `json:"hora,omitempty"`
	Turn      string       `json:"turno,omitempty"`
	Thread    string       `json:"fio,omitempty"`
	Acted     bool         `json:"agiu,omitempty"`     // the agent has spoken or called a tool
	Context   record.Flags `json:"contexto,omitempty"` // what the next prompt comes after
	Opening   uint64       `json:"abertura,omitempty"` // of the previous prompt
	HasEvents bool         `json:"eventos,omitempty"`  // a person's prompts stand apart, as events or in tags
	HasItems  bool         `json:"itens,omitempty"`    // each command and edit that really ran is logged by itself
	// Waiting maps a running process or cell, or a poll, to the call that it belongs to, and a script to its calls.
	Waiting map[string]string `json:"esperas,omitempty"`
}

// Session is a transcript as far as it has been read.
type Session struct {
	record.Meta
	Origin   Origin
	Cursor   Cursor
	Steps    []record.Step
	Warnings []text.Warning
	// OnOutput, if set, sees the redacted output of every command, which is otherwise dropped.
	OnOutput func(string)
	// OnEdit, if set, sees what each edit writes, which is otherwise never decoded. It is not redacted.
	// The session then keeps no calls and no prompts.
	OnEdit func(Edit)
}

// Origin is where a log lies, for an agent that leaves its folder or its time out of it. It may be empty.
type Origin struct {
	Path     string
	Modified int64 // Unix seconds
	// SHA256 returns a digest in hexadecimal. The hook has none: linking one would slow its start.
	SHA256 func(string) string
}

// Edit is the text that a call puts in one file.
type Edit struct{ Tool, Path, Text, Cwd string }
