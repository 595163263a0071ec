package hooklog

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"slices"

	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/read/redact"
)

// Read returns the entries, oldest first, passing over a line that a full disk cut short.
// Of a long log it keeps each rule's latest entries whole, and the others as totals by day.
func Read(dirs config.Dirs, file string) ([]Entry, error) {
	return revise(dirs.InData(file), nil)
}

// Forget rewrites the hit log without the entries that drop accepts.
func Forget(dirs config.Dirs, drop func(Entry) bool) error {
	_, err := revise(dirs.InData(Hits), func(entries []Entry) ([]Entry, bool) {
		return slices.DeleteFunc(entries, drop), true
	})
	return err
}

// Tidy shortens the logs to what Read keeps of them, and removes what an older release did not know for a secret.
func Tidy(dirs config.Dirs) error {
	var failures []error
	for _, file := range [...]string{Hits, Faults, Faults + rotated} {
		_, err := revise(dirs.InData(file), redactAgain)
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

func redactAgain(entries []Entry) (_ []Entry, changed bool) {
	for i := range entries {
		clean := redact.Text(entries[i].Text)
		changed = changed || clean != entries[i].Text
		entries[i].Text = clean
	}
	return entries, changed
}

// revise reads a log. Given an edit, it writes the log back if that changed it, or if it was too long.
func revise(path string, edit func([]Entry) (edited []Entry, changed bool)) ([]Entry, error) {
	file, err := fsx.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	log, err := summarise(file)
	entries := log.entries()
	if err != nil || edit == nil {
		return entries, err
	}
	entries, changed := edit(entries)
	if !changed && !log.shortened {
		return entries, nil
	}
	content, err := encode(entries)
	if err != nil {
		return nil, err
	}
	meanwhile, err := io.ReadAll(file) // hooks take no lock
	err = errors.Join(err, file.Close())
	if err != nil {
		return nil, err
	}
	return entries, fsx.Write(path, append(content, meanwhile...), fsx.Private)
}

func summarise(file io.Reader) (*summary, error) {
	log := newSummary()
	for lines := bufio.NewReader(file); ; {
		line, err := lines.ReadBytes('\n')
		var entry Entry
		if fault := json.Unmarshal(lastEntryOf(line), &entry); fault == nil {
			log.add(entry)
		}
		if errors.Is(err, io.EOF) {
			return log, nil
		}
		if err != nil {
			return log, err
		}
	}
}

// lastEntryOf skips an entry that was cut short, which the next one joined on the same line.
func lastEntryOf(line []byte) []byte {
	start := bytes.LastIndex(line, []byte(`{"hora":`))
	return line[max(0, start):]
}

func encode(entries []Entry) ([]byte, error) {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	for _, entry := range entries {
		if err := encoder.Encode(entry); err != nil {
			return nil, err
		}
	}
	return lines.Bytes(), nil
}
