package pipeline

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/sets"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/model/source"
	"jardim/internal/read/lessons"
	"jardim/internal/setup/project"
)

// gather puts the sources' evidence into the overview, each event and each lesson once.
func (t *terrain) gather(sources []*source.Source, o *snapshot.Snapshot) {
	// Of several copies the first is kept: the one that exists, is no fork, began first, and has most.
	rank := func(src *source.Source) (n int) {
		for _, lesser := range [...]bool{src.Gone, src.Parent != "", project.WithoutWorktree(src.Path) != src.Path} {
			if n *= 2; lesser {
				n++
			}
		}
		return n
	}
	sources = slices.SortedStableFunc(slices.Values(sources), func(a, b *source.Source) int {
		if a.IsTranscript() || b.IsTranscript() {
			return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Start, b.Start), cmp.Compare(a.Size, b.Size), strings.Compare(a.Path, b.Path))
		}
		return cmp.Or(rank(a)-rank(b), len(b.Records)-len(a.Records), len(a.Path)-len(b.Path), strings.Compare(a.Path, b.Path))
	})
	names := t.nameProjects(sources, o)
	sessions := rootSessions(sources)
	seenRecords, distinct := map[string]bool{}, map[string]bool{}
	for i, src := range sources {
		for _, warning := range src.Warnings {
			if warning.File = src.Path; !src.Gone {
				o.Warnings = append(o.Warnings, warning)
			}
		}
		if !src.IsTranscript() {
			o.Read.LessonFiles++
		} else if o.Read.Transcripts++; len(src.Steps) > 0 {
			if distinct[sessions[i]] = true; src.Gone {
				o.Read.Gone++
			}
		}
		kept := make([]record.Record, 0, len(src.Records))
		for _, r := range src.Records {
			if seenRecords[r.ID] {
				if r.Kind == record.Lesson {
					o.Read.Copies++
				}
				continue
			}
			seenRecords[r.ID] = true
			r.File, r.Project, r.Gone, r.Session, r.Agent = src.Path, names[i], src.Gone, sessions[i], src.Agent
			r.Date = cmp.Or(lessons.WithYear(r.Date, o.Today), record.Day(r.Time))
			kept = append(kept, r)
			o.Records = append(o.Records, &kept[len(kept)-1])
		}
	}
	o.Read.Sessions = len(distinct)
	o.Commands = commandsOf(sources, names, sessions)
}

// nameProjects returns each source's project. Two projects of one name under the roots are told apart by their parents.
func (t *terrain) nameProjects(sources []*source.Source, o *snapshot.Snapshot) []string {
	folders := make([]string, len(sources))
	namesakes := map[string][]string{}
	for i, src := range sources {
		folders[i] = t.projectOf(src)
		if name := project.Name(folders[i]); holder(t.Roots, folders[i]) != "" && !slices.Contains(namesakes[name], folders[i]) {
			namesakes[name] = append(namesakes[name], folders[i])
		}
	}
	names := make([]string, len(sources))
	for i, folder := range folders {
		name := cmp.Or(project.Name(folder), folder)
		if len(namesakes[name]) > 1 && slices.Contains(namesakes[name], folder) {
			name = filepath.Base(filepath.Dir(folder)) + "/" + name
		}
		name = text.NFC(name)
		names[i] = cmp.Or(t.garden.Settings.Aliases[name], name)
		if len(sources[i].Steps) == 0 && sources[i].IsTranscript() {
			continue
		}
		if known, found := o.Folders[names[i]]; !found || holder(t.Roots, known) == "" && holder(t.Roots, folder) != "" || names[i] == name && project.Name(known) != name {
			o.Folders[names[i]] = folder
		}
	}
	return names
}

// rootSessions names the root session of each source. Subagents, forks and
// resumes meet their parent through its id or through an event that both hold.
func rootSessions(sources []*source.Source) []string {
	related := sets.New(len(sources))
	steps := 0
	for _, src := range sources {
		steps += len(src.Steps)
	}
	first := make(map[uint64]int32, steps)
	for i, src := range sources {
		meet := func(key uint64) {
			if earlier, seen := first[key]; !seen {
				first[key] = int32(i)
			} else {
				related.Union(int(earlier), i)
			}
		}
		for _, id := range [...]string{src.ID, src.Parent} {
			if id != "" {
				meet(text.Hash("session", id))
			}
		}
		for j := range src.Steps {
			if isEvent(&src.Steps[j]) {
				meet(src.Steps[j].Key)
			}
		}
	}
	names := make([]string, len(sources))
	for i, src := range sources {
		if root := sources[related.Find(i)]; src.IsTranscript() {
			names[i] = cmp.Or(root.Parent, root.ID, root.Path)
		}
	}
	return names
}

func commandsOf(sources []*source.Source, projects, sessions []string) []record.Command {
	count := 0
	for _, src := range sources {
		for i := range src.Steps {
			if src.Steps[i].Kind == source.Shell {
				count++
			}
		}
	}
	commands, at := make([]record.Command, 0, count), make(map[uint64]int32, count)
	for i, src := range sources {
		for j := range src.Steps {
			step := &src.Steps[j]
			if step.Kind != source.Shell {
				continue
			}
			if earlier, seen := at[step.Key]; !seen {
				at[step.Key] = int32(len(commands))
				commands = append(commands, record.Command{
					Key: step.Key, Text: step.Text, Outcome: step.Outcome, Project: projects[i], Cwd: step.Cwd,
					File: src.Path, Line: step.Line, Time: step.Time, Session: sessions[i], Agent: src.Agent,
				})
			} else if copied := &commands[earlier]; copied.Outcome == record.Pending || copied.Outcome == record.Running && step.Outcome != record.Pending {
				copied.Outcome = step.Outcome // the first copy ended before the result came
			}
		}
	}
	return commands
}
