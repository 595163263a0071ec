package propose

import (
	"encoding/binary"
	"sync"

	"github.com/zeebo/xxh3"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
	"jardim/internal/rules/replay"
)

// past is the history that drafts are replayed over. Each part is made when it is first needed.
type past struct {
	commands func() commandAnnals // those that ran
	failures func() commandAnnals // of any tool; Text is "" unless it is a shell
	edits    func() editAnnals
	sessions int
	notes    *replay.Notes
}

type commandAnnals struct {
	*replay.Annals[*record.Command]
	chapters [][]*record.Command
}

type editAnnals struct {
	*replay.Annals[replay.Edit]
	logs []replay.Transcript
}

func newPast(evidence snapshot.Evidence, notes *replay.Notes) *past {
	return &past{
		commands: sync.OnceValue(func() commandAnnals {
			textOf := func(c *record.Command) string { return c.Text }
			return annalsOf("commands", thoseThatRan(evidence.Commands), textOf, notes)
		}),
		failures: sync.OnceValue(func() commandAnnals {
			textOf := func(c *record.Command) string { return c.Output }
			return annalsOf("failures", failuresIn(evidence), textOf, notes)
		}),
		edits:    sync.OnceValue(func() editAnnals { return editsBehind(evidence.Commands, notes) }),
		sessions: evidence.Read.Sessions,
		notes:    notes,
	}
}

// annalsOf makes a chapter of each run of calls from one file.
func annalsOf(
	kind string, calls []*record.Command, textOf func(*record.Command) string, notes *replay.Notes,
) commandAnnals {
	const longest = 1000 // so that a long session that grows keeps its first chapters
	var made commandAnnals
	var chapters []replay.Chapter[*record.Command]
	for len(calls) > 0 {
		size := 1
		for size < min(len(calls), longest) && calls[size].File == calls[0].File {
			size++
		}
		own := calls[:size]
		calls = calls[size:]
		made.chapters = append(made.chapters, own)
		chapters = append(chapters, replay.Chapter[*record.Command]{
			Stamp: stampOf(own), Items: func() []*record.Command { return own },
		})
	}
	made.Annals = replay.New(kind, chapters, textOf, notes)
	return made
}

// stampOf spares reading the texts, since a call's key comes from its text.
func stampOf(calls []*record.Command) uint64 {
	const usualCall = 12 // bytes
	facts := make([]byte, 0, usualCall*len(calls))
	for i, c := range calls {
		facts = binary.LittleEndian.AppendUint64(facts, c.Key)
		facts = binary.AppendUvarint(facts, uint64(len(c.Text)))
		facts = binary.AppendUvarint(facts, uint64(len(c.Output)))
		if i == 0 || c.Cwd != calls[i-1].Cwd {
			facts = append(facts, c.Cwd...)
		}
	}
	return xxh3.Hash(facts)
}

func editsBehind(commands []record.Command, notes *replay.Notes) editAnnals {
	logs := replay.LatestEdits(commands)
	chapters := make([]replay.Chapter[replay.Edit], len(logs))
	for i, log := range logs {
		chapters[i] = replay.Chapter[replay.Edit]{Stamp: log.Stamp, Items: log.Edits}
	}
	textOf := func(e replay.Edit) string { return e.Cwd + "/" + e.Path + " " + e.Text }
	return editAnnals{Annals: replay.New("edits", chapters, textOf, notes), logs: logs}
}

func thoseThatRan(commands []record.Command) []*record.Command {
	all := make([]*record.Command, 0, len(commands))
	for i := range commands {
		if c := &commands[i]; c.Outcome.Finished() || c.Outcome == record.Running {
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
				Key: text.Hash(r.ID), Tool: r.Tool, Output: r.Problem,
				Cwd: evidence.Folders[r.Project], File: r.File, Session: r.Session,
			})
		}
	}
	return all
}

// failedCall is a failure as the hook would have seen it.
func failedCall(c *record.Command, wrappers []string) *rules.Call {
	call := &rules.Call{Tool: c.Tool, Cwd: c.Cwd}
	if c.Text != "" {
		call = rules.NewCommandFor(languageOf(c.Tool), c.Text, c.Cwd, wrappers)
	}
	call.Failure = c.Output
	return call
}
