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

// Read returns the entries, oldest first, and skips a line that a full disk cut short. If the log is long, each rule's
// latest entries are returned in full, and the older ones as totals by day.
func Read(dirs config.Dirs, file string) ([]Entry, error) {
	return revise(dirs.InData(file), nil)
}

// Forget rewrites the hit log without the entries for which drop returns true.
func Forget(dirs config.Dirs, drop func(Entry) bool) error {
	_, err := revise(dirs.InData(Hits), func(entries []Entry) ([]Entry, bool) {
		return slices.DeleteFunc(entries, drop), true
	})
	return err
}

// Tidy shortens the logs to what Read returns, and redacts secrets that an older release did not recognise.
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

// revise reads a log and applies edit, unless it is nil. It rewrites the file if edit changed it or it was too long.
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
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	for _, entry := range entries {
		if err := encoder.Encode(entry); err != nil {
			return nil, err
		}
	}
	_, err = content.ReadFrom(file) // hooks take no lock, so they may have appended lines since
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	return entries, fsx.Write(path, content.Bytes(), fsx.Private)
}

func summarise(file io.Reader) (*summary, error) {
	log := &summary{totalAt: map[ruleDay]int{}}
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

// lastEntryOf returns the last entry on a line. If a write was cut short, the next entry is on the same line.
func lastEntryOf(line []byte) []byte {
	start := bytes.LastIndex(line, []byte(`{"hora":`))
	return line[max(0, start):]
}
