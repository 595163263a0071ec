// Package replay finds the stored calls that a rule would have met. It judges them with the hook's own engine,
// so a replay predicts the hook. It does not say whether the rule is a good one.
package replay

import (
	"encoding/binary"
	"sync"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

// History is the calls that rules are replayed over. Each kind is prepared when it is first needed.
// It is safe for concurrent use.
type History struct {
	commands func() *calls[*record.Command] // those that ran
	failures func() *calls[*record.Command] // of any tool; Text is "" unless it is a shell
	edits    func() *calls[transcript.Edit]
	logs     func() []log // one for each part of the edits
	wrappers []string
}

// NewHistory takes a run's evidence, and the user's programs that run another. It updates the cache as it works.
func NewHistory(evidence snapshot.Evidence, wrappers []string, cache *Cache) *History {
	h := &History{wrappers: wrappers}
	h.commands = sync.OnceValue(func() *calls[*record.Command] {
		textOf := func(c *record.Command) string { return c.Text }
		return newCalls(byTranscript(thoseThatRan(evidence.Commands), textOf), &cache.Commands)
	})
	h.failures = sync.OnceValue(func() *calls[*record.Command] {
		textOf := func(c *record.Command) string { return c.Output }
		return newCalls(byTranscript(failuresIn(evidence), textOf), &cache.Failures)
	})
	h.logs = sync.OnceValue(func() []log { return withinBudget(logsOf(evidence.Commands)) })
	h.edits = sync.OnceValue(func() *calls[transcript.Edit] { return newCalls(editsIn(h.logs()), &cache.Edits) })
	return h
}

// byTranscript makes a part of each run of calls from one file.
func byTranscript(all []*record.Command, textOf func(*record.Command) string) (parts []part[*record.Command]) {
	const longest = 1000 // so that a long session that grows keeps its first parts
	for len(all) > 0 {
		size := 1
		for size < min(len(all), longest) && all[size].File == all[0].File {
			size++
		}
		own := all[:size]
		all = all[size:]
		parts = append(parts, newPart(stampOf(own), func() []*record.Command { return own }, textOf))
	}
	return parts
}

// stampOf does not read the texts, since a call's key comes from its text.
func stampOf(all []*record.Command) uint64 {
	var facts []byte
	for i, c := range all {
		facts = binary.LittleEndian.AppendUint64(facts, c.Key)
		facts = binary.AppendUvarint(facts, uint64(len(c.Text)))
		facts = binary.AppendUvarint(facts, uint64(len(c.Output)))
		if i == 0 || c.Cwd != all[i-1].Cwd {
			facts = append(facts, c.Cwd...)
		}
	}
	return text.Hash(string(facts))
}

func thoseThatRan(commands []record.Command) []*record.Command {
	all := make([]*record.Command, 0, len(commands))
	for i := range commands {
		if c := &commands[i]; c.Outcome.Ran() {
			all = append(all, c)
		}
	}
	return all
}

func failuresIn(evidence snapshot.Evidence) []*record.Command {
	var all []*record.Command
	for i := range evidence.Commands {
		if c := &evidence.Commands[i]; c.Outcome.IsFailure() {
			all = append(all, c)
		}
	}
	for _, r := range evidence.Records {
		if r.Kind == record.Error && r.Command == "" {
			all = append(all, &record.Command{
				Key: text.Hash(r.ID), Tool: r.Tool, Output: r.Problem, Outcome: record.Failed, Project: r.Project,
				Cwd: evidence.Folders[r.Project], File: r.File, Session: r.Session,
			})
		}
	}
	return all
}
