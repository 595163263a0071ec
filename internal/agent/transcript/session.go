// Package transcript has the code that all agents' log readers share. It streams lines to an agent's Reader,
// and builds steps from what the Reader finds. Log formats change often, so unknown records are ignored and a
// bad line never fails a file. All text that leaves the package is redacted.
package transcript

import (
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// HookMark opens every reason that jardim's own hook gives.
const HookMark = "[jardim:"

// Cursor is the state needed to resume reading. It is stored between runs, so a Reader must keep here
// everything that it remembers from one line to the next.
type Cursor struct {
	Offset int64 `json:"byte"`
	Lines  int   `json:"linhas"` // line ends passed

	Cwd       string       `json:"cwd,omitempty"`
	Branch    string       `json:"ramo,omitempty"`
	Time      int64        `json:"hora,omitempty"`
	Turn      string       `json:"turno,omitempty"`
	Thread    string       `json:"fio,omitempty"`
	Acted     bool         `json:"agiu,omitempty"`     // the agent has spoken or called a tool
	Context   record.Flags `json:"contexto,omitempty"` // flags for the next prompt
	Opening   uint64       `json:"abertura,omitempty"` // hash of the previous prompt's first words
	HasEvents bool         `json:"eventos,omitempty"`  // the log marks the person's prompts with events or tags
	HasItems  bool         `json:"itens,omitempty"`    // each command and edit that ran has its own record
	// Waiting holds a reader's open references, such as the call that started a running process, or the calls
	// of a script.
	Waiting map[string]string `json:"esperas,omitempty"`
}

// Session is a transcript as far as it has been read.
type Session struct {
	record.Meta
	Origin   Origin
	Cursor   Cursor
	Steps    []record.Step
	Warnings []text.Warning
	// OnOutput, if set, is called with the redacted output of every command.
	OnOutput func(string)
	// OnEdit, if set, is called with the unredacted text that each edit writes.
	// The session then keeps no calls and no prompts.
	OnEdit func(Edit)
}

// Origin describes a log's file, for agents whose logs lack a folder or times. It may be empty.
type Origin struct {
	Path     string
	Modified int64 // Unix seconds
	// SHA256 returns a digest in hexadecimal. It is nil in the hook, because linking crypto would slow its start.
	SHA256 func(string) string
}

// Edit is the text that a call puts in one file.
type Edit struct{ Tool, Path, Text, Cwd string }
