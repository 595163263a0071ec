// Package hooklog records what the hook did. Each entry is one appended line,
// so parallel hooks need no lock.
package hooklog

import (
	"encoding/json"
	"os"
	"time"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/read/redact"
)

// The files, in the data folder.
const (
	Hits   = "gancho.jsonl"
	Faults = "gancho-falhas.jsonl"
	Lifts  = "liberacoes.jsonl" // each time that the user lifted a rule
)

const (
	textLimit     = 500
	maxFaultBytes = 1 << 20
	rotated       = ".1" // suffix of the previous faults file
)

// Entry is a rule or gate that fired, or a fault of the hook's own.
type Entry struct {
	Time    time.Time `json:"hora"`
	Rule    string    `json:"regra,omitempty"`
	Action  string    `json:"acao,omitempty"`
	Agent   string    `json:"agente,omitempty"`
	Session string    `json:"sessao,omitempty"`
	Call    string    `json:"chamada,omitempty"`
	Cwd     string    `json:"cwd,omitempty"`
	Text    string    `json:"texto"`
	// Total is set on an entry that replaces a rule's older hits on one day. It is the number of those hits.
	Total int `json:"vezes,omitempty"`
}

// Count returns the number of hits in the entries, totals included.
func Count(entries []Entry) (hits int) {
	for _, entry := range entries {
		hits += max(1, entry.Total)
	}
	return hits
}

// Add logs an entry, redacted. Errors are ignored, because the hook has nowhere else to report them.
func Add(dirs config.Dirs, file string, entry Entry) {
	entry.Time = time.Now().Truncate(time.Second)
	entry.Text = text.Cut(redact.Text(entry.Text), textLimit)
	path := dirs.InData(file)
	if file == Faults {
		rotateIfLarge(path) // a broken rule is logged on every call, and only recent lines matter
	}
	if line, err := json.Marshal(entry); err == nil {
		_ = fsx.Append(path, append(line, '\n'))
	}
}

func rotateIfLarge(path string) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFaultBytes {
		_ = os.Rename(path, path+rotated)
	}
}
