// Package hooklog records what the hook did. Each entry is one appended line,
// so parallel hooks need no lock.
package hooklog

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/read/redact"
	"jardim/internal/setup/config"
)

// The files, in the data folder.
const (
	Hits   = "gancho.jsonl"
	Faults = "gancho-falhas.jsonl"
	pulse  = "gancho.pulso"
)

const (
	textLimit     = 500
	maxFaultBytes = 1 << 20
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
}

// Add logs an entry, redacted. The hook has nobody to tell if that fails.
func Add(dirs config.Dirs, file string, entry Entry) {
	entry.Time = time.Now().Truncate(time.Second)
	entry.Text = text.Cut(redact.Text(entry.Text), textLimit)
	path := dirs.InData(file)
	if file == Faults {
		rotateIfLarge(path) // a broken rule is logged on every call, and only its latest lines matter
	}
	if line, err := json.Marshal(entry); err == nil {
		_ = fsx.Append(path, append(line, '\n'))
	}
}

func rotateIfLarge(path string) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFaultBytes {
		_ = os.Rename(path, path+".1")
	}
}

// Read returns the entries, passing over a line that a full disk cut short.
func Read(dirs config.Dirs, file string) ([]Entry, error) {
	data, err := fsx.Read(dirs.InData(file))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var all []Entry
	for line := range bytes.Lines(data) {
		var entry Entry
		if err := json.Unmarshal(lastEntryOf(line), &entry); err == nil {
			all = append(all, entry)
		}
	}
	return all, err
}

// lastEntryOf skips an entry that was cut short, which the next one joined on the same line.
func lastEntryOf(line []byte) []byte {
	start := bytes.LastIndex(line, []byte(`{"hora":`))
	return line[max(0, start):]
}

// Forget rewrites the hit log without the entries that drop accepts.
func Forget(dirs config.Dirs, drop func(Entry) bool) error {
	entries, err := Read(dirs, Hits)
	if err != nil || len(entries) == 0 {
		return err
	}
	var kept bytes.Buffer
	encoder := json.NewEncoder(&kept)
	for _, entry := range slices.DeleteFunc(entries, drop) {
		if err := encoder.Encode(entry); err != nil {
			return err
		}
	}
	return fsx.Write(dirs.InData(Hits), kept.Bytes(), fsx.Private)
}

// Beat notes that the hook ran, at the cost of one system call.
func Beat(dirs config.Dirs) {
	now := time.Now()
	if err := os.Chtimes(dirs.InData(pulse), now, now); err != nil {
		_ = fsx.Append(dirs.InData(pulse), nil) // the first beat makes the file
	}
}

// LastBeat returns when the hook last ran, or the zero time.
func LastBeat(dirs config.Dirs) time.Time {
	if info, err := os.Stat(dirs.InData(pulse)); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}
