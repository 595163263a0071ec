package propose

import (
	"slices"
	"sync"

	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
	"jardim/internal/rules/written"
)

// past is the history that drafts are replayed over. Each part is indexed when it is first needed.
type past struct {
	commands func() *index[*record.Command] // those that ran
	failures func() *index[pastFailure]
	edits    func() *index[written.Edit]
	lessons  func() *index[*record.Record]
	sessions int
}

// pastFailure is a call of any tool that failed.
type pastFailure struct{ tool, command, output, cwd, session string }

func (f pastFailure) call(wrappers []string) *rules.Call {
	call := &rules.Call{Tool: f.tool, Cwd: f.cwd}
	if f.command != "" {
		call = rules.NewCommandFor(f.tool, f.command, f.cwd, wrappers)
	}
	call.Failure = f.output
	return call
}

func newPast(evidence snapshot.Evidence) *past {
	return &past{
		commands: sync.OnceValue(func() *index[*record.Command] {
			return newIndex(thoseThatRan(evidence.Commands), func(c *record.Command) string { return c.Text })
		}),
		failures: sync.OnceValue(func() *index[pastFailure] {
			return newIndex(failuresIn(evidence), func(f pastFailure) string { return f.output })
		}),
		edits: sync.OnceValue(func() *index[written.Edit] {
			textOf := func(e written.Edit) string { return e.Path + " " + e.Text }
			return newIndex(written.Latest(evidence.Commands), textOf)
		}),
		lessons: sync.OnceValue(func() *index[*record.Record] {
			isOther := func(r *record.Record) bool { return r.Kind != record.Lesson }
			lessons := slices.DeleteFunc(slices.Clone(evidence.Records), isOther)
			return newIndex(lessons, func(r *record.Record) string { return r.Problem })
		}),
		sessions: evidence.Read.Sessions,
	}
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

func failuresIn(evidence snapshot.Evidence) []pastFailure {
	var all []pastFailure
	for i := range evidence.Commands {
		if c := &evidence.Commands[i]; c.Outcome.IsFailure() {
			all = append(all, pastFailure{command: c.Text, output: c.Output, cwd: c.Cwd, session: c.Session})
		}
	}
	for _, r := range evidence.Records {
		if r.Kind == record.Error && r.Command == "" {
			folder := evidence.Folders[r.Project]
			all = append(all, pastFailure{tool: r.Tool, output: r.Problem, cwd: folder, session: r.Session})
		}
	}
	return all
}
