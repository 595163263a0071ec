// Package transcript streams Claude Code and Codex logs into the few steps that
// jardim needs. Neither format is stable, so unknown records are passed over
// and no line fails a file. All text that leaves the package is redacted.
package transcript

import (
	"jardim/internal/base/text"
	"jardim/internal/model/source"
)

// The agents.
const (
	Claude = "claude"
	Codex  = "codex"
)

// Cursor is what reading needs in order to go on where it stopped.
type Cursor struct {
	Offset int64 `json:"byte"`
	Lines  int   `json:"linhas"` // line ends passed

	Cwd       string       `json:"cwd,omitempty"`
	Time      int64        `json:"hora,omitempty"`
	Turn      string       `json:"turno,omitempty"`
	Thread    string       `json:"fio,omitempty"`
	Acted     bool         `json:"agiu,omitempty"`
	Context   source.Flags `json:"contexto,omitempty"`
	Opening   uint64       `json:"abertura,omitempty"` // of the previous prompt
	HasEvents bool         `json:"eventos,omitempty"`
	// Waiting maps a running process or cell, or a poll, to the call that it belongs to.
	Waiting map[string]string `json:"esperas,omitempty"`
}

// Session is a transcript as far as it has been read.
type Session struct {
	source.Meta
	Cursor   Cursor
	Steps    []source.Step
	Warnings []text.Warning
	// OnOutput, if set, sees the redacted output of every command, which is otherwise dropped.
	OnOutput func(string)
}
