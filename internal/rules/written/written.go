// Package written reads back what agents wrote to files, so that a rule about
// content can be replayed. The store keeps none of it: it comes from the
// transcripts that are still on disk, is not redacted, and must never be shown.
package written

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strings"

	"jardim/internal/agent"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
	"jardim/internal/base/parallel"
	"jardim/internal/model/record"
)

// budget bounds the reading, which every run repeats. The latest sessions are the best guide to the next.
const budget = 64 << 20

// Edit is the text that one call put in one file.
type Edit struct {
	transcript.Edit
	Session string
}

// Latest returns the edits in the newest of the transcripts that some commands came from.
func Latest(commands []record.Command) []Edit {
	logs := withinBudget(logsOf(commands))
	found := make([][]Edit, len(logs))
	parallel.For(len(logs), func(i int) { found[i] = logs[i].edits() })
	return slices.Concat(found...)
}

type log struct {
	path, session string
	latest        int64
}

// logsOf lists the transcripts, the newest first.
func logsOf(commands []record.Command) []log {
	byPath := map[string]log{}
	for i := range commands {
		c := &commands[i]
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
		info, err := os.Stat(l.path)
		if err == nil && info.Size() <= left && !strings.HasSuffix(l.path, ".zst") {
			kept = append(kept, l)
			left -= info.Size()
		}
	}
	return kept
}

// edits takes what it can. The run has already warned of a transcript that cannot be read.
func (l log) edits() []Edit {
	file, err := fsx.Open(l.path)
	if err != nil {
		return nil
	}
	defer file.Close()
	var all []Edit
	keep := func(edit transcript.Edit) { all = append(all, Edit{Edit: edit, Session: l.session}) }
	_ = agent.Read(&transcript.Session{OnEdit: keep}, file)
	return all
}
