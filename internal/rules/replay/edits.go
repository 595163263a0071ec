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

// budget bounds the reading, which any new rule repeats. The latest sessions are the best guide to the next.
const budget = 64 << 20

// Edit is the text that one call put in one file.
type Edit = transcript.Edit

// Transcript is a transcript on disk.
type Transcript struct {
	Session string
	Stamp   uint64 // changes with the file

	path   string
	latest int64
}

// LatestEdits returns the newest of the transcripts that some commands came from.
func LatestEdits(commands []record.Command) []Transcript { return withinBudget(logsOf(commands)) }

// logsOf lists the transcripts, the newest first.
func logsOf(commands []record.Command) []Transcript {
	byPath := map[string]Transcript{}
	for i := range commands {
		c := &commands[i]
		if i+1 < len(commands) && commands[i+1].File == c.File && commands[i+1].Time > c.Time {
			continue // which spares the map
		}
		if known, seen := byPath[c.File]; !seen || c.Time > known.latest {
			byPath[c.File] = Transcript{path: c.File, Session: c.Session, latest: c.Time}
		}
	}
	return slices.SortedFunc(maps.Values(byPath), func(a, b Transcript) int {
		return cmp.Or(cmp.Compare(b.latest, a.latest), cmp.Compare(a.path, b.path))
	})
}

// withinBudget passes over a transcript that is gone, archived, or too large for what is left.
func withinBudget(logs []Transcript) []Transcript {
	var kept []Transcript
	left := int64(budget)
	for _, l := range logs {
		if left < budget/100 { // not worth measuring all the others for
			break
		}
		size, modified, exists := measure(l.path)
		if exists && size <= left && !strings.HasSuffix(l.path, ".zst") {
			l.Stamp = text.Hash(l.path, fmt.Sprint(size, modified))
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

// Edits takes what it can. The run has already warned of a transcript that cannot be read.
func (l Transcript) Edits() (all []Edit) {
	session := &transcript.Session{OnEdit: func(edit Edit) { all = append(all, edit) }}
	if document, _ := logfile.Find(l.path); document != nil {
		_ = document.Read(session, false)
	} else if file, err := fsx.Open(l.path); err == nil {
		defer file.Close()
		session.Origin = logfile.Origin(l.path, 0)
		_ = agent.Read(session, file)
	}
	return all
}
