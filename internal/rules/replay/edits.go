package replay

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"jardim/internal/agent"
	"jardim/internal/agent/logfile"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// budget bounds the bytes read in a run. The latest sessions are the best guide to the next.
const budget = 64 << 20

// log is a transcript on disk.
type log struct {
	path, session string
	latest        int64
	stamp         uint64 // changes with the file
}

// editsIn returns the edits of each transcript. The store does not keep their text, so the file is read again.
func editsIn(logs []log) []part[transcript.Edit] {
	textOf := func(e transcript.Edit) string { return e.Cwd + "/" + e.Path + " " + e.Text }
	parts := make([]part[transcript.Edit], len(logs))
	for i, l := range logs {
		parts[i] = newPart(l.stamp, l.edits, textOf)
	}
	return parts
}

// logsOf lists the transcripts, the newest first.
func logsOf(commands []record.Command) []log {
	byPath := map[string]log{}
	for i := range commands {
		c := &commands[i]
		if i+1 < len(commands) && commands[i+1].File == c.File && commands[i+1].Time > c.Time {
			continue // it is not the file's latest
		}
		if known, seen := byPath[c.File]; !seen || c.Time > known.latest {
			byPath[c.File] = log{path: c.File, session: c.Session, latest: c.Time}
		}
	}
	return slices.SortedFunc(maps.Values(byPath), func(a, b log) int {
		return cmp.Or(cmp.Compare(b.latest, a.latest), cmp.Compare(a.path, b.path))
	})
}

// withinBudget passes over a transcript that is gone, archived, or too large for what is left.
func withinBudget(logs []log) []log {
	var kept []log
	left := int64(budget)
	for _, l := range logs {
		if left < budget/100 { // too little is left to try the other files
			break
		}
		size, modified, exists := measure(l.path)
		if exists && size <= left && !strings.HasSuffix(l.path, ".zst") {
			l.stamp = text.Hash(l.path, fmt.Sprint(size, modified))
			kept = append(kept, l)
			left -= size
		}
	}
	return kept
}

// measure guesses the size of a session in a database from the number of its messages.
func measure(path string) (size, modified int64, exists bool) {
	const usualMessage = 16 << 10
	if info, err := os.Stat(path); err == nil {
		return info.Size(), info.ModTime().UnixNano(), true
	}
	if session, _ := logfile.Find(path); session != nil {
		return session.Size * usualMessage, session.Modified, true
	}
	return 0, 0, false
}

// edits returns the edits that can be read. The run has already warned of an unreadable transcript.
func (l log) edits() (all []transcript.Edit) {
	session := &transcript.Session{OnEdit: func(e transcript.Edit) { all = append(all, e) }}
	if document, _ := logfile.Find(l.path); document != nil {
		_ = document.Read(session, false)
	} else if file, err := fsx.Open(l.path); err == nil {
		defer file.Close()
		session.Origin = logfile.Origin(l.path, 0)
		_ = agent.Read(session, file)
	}
	return all
}
