// Package gather turns sources into evidence: each event and each lesson once,
// with its project and its root session.
package gather

import (
	"cmp"
	"maps"
	"slices"

	"jardim/internal/base/fsx"
	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/project"
	"jardim/internal/read/lessons"
	"jardim/pipeline/internal/crawl"
)

// Gathered is the evidence, with the folders and warnings of its sources.
type Gathered struct {
	snapshot.Evidence
	Gone     map[string]bool // the files that only the store has
	WorkedIn []string        // the folders of the projects that have a session
	Warnings []text.Warning  // about the files that still exist

	messages map[say.Language]int
}

// From returns the evidence in some sources, which it leaves as they are.
func From(sources []*record.Source, layout *crawl.Layout, today string) Gathered {
	sources = originalsFirst(sources)
	sessions := rootSessions(sources)
	projects := layout.ProjectsOf(sources)
	all := make([]placed, len(sources))
	for i, src := range sources {
		all[i] = placed{Source: src, project: projects.Names[i], session: sessions[i], clonedIn: layout.ClonedIn(src)}
	}

	found := Gathered{Gone: map[string]bool{}, Warnings: warningsOf(sources), messages: countMessages(all)}
	workedIn := map[string]bool{}
	for _, src := range all {
		found.Gone[src.Path] = src.Gone
		if len(src.Steps) > 0 {
			workedIn[projects.Folders[src.project]] = true
		}
	}
	found.WorkedIn = slices.Sorted(maps.Keys(workedIn))
	found.Folders, found.Read = projects.Folders, tally(all)
	found.Records, found.Read.Copies = recordsOf(all, today)
	found.Commands, found.Edits = callsOf(record.ShellCall, all), callsOf(record.EditCall, all)
	found.ToolCalls, found.Messages = callsOf(record.OtherTool, all), messagesOf(all)
	return found
}

// placed is a source whose project and root session are known.
type placed struct {
	*record.Source
	project, session string
	clonedIn         string // the repository that holds a transcript, if one does
}

// originalsFirst orders the sources so that, of several copies, the original is kept.
func originalsFirst(sources []*record.Source) []*record.Source {
	inWorktree := make(map[*record.Source]bool, len(sources))
	for _, src := range sources {
		inWorktree[src] = project.WithoutWorktree(src.Path) != src.Path
	}
	return slices.SortedStableFunc(slices.Values(sources), func(a, b *record.Source) int {
		return cmp.Or(
			falseFirst(a.Gone, b.Gone),
			falseFirst(a.Parent != "", b.Parent != ""),
			falseFirst(inWorktree[a], inWorktree[b]),
			byContent(a, b),
			cmp.Compare(a.Path, b.Path),
		)
	})
}

// byContent prefers the transcript that began first, and the fullest lesson file.
func byContent(a, b *record.Source) int {
	if a.IsTranscript() || b.IsTranscript() {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Size, b.Size))
	}
	return cmp.Or(cmp.Compare(len(b.Records), len(a.Records)), cmp.Compare(len(a.Path), len(b.Path)))
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// DateOf is a stored record's day. A lesson's may lack its year, and a transcript's record has only a time.
func DateOf(r *record.Record, today string) string {
	return cmp.Or(lessons.WithYear(r.Date, today), record.Day(r.Time))
}

// ByPlace orders records by file and line.
func ByPlace(a, b *record.Record) int {
	if a.File != b.File {
		return cmp.Compare(a.File, b.File)
	}
	return cmp.Compare(a.Line, b.Line)
}

func recordsOf(sources []placed, today string) (records []*record.Record, copiedLessons int) {
	seen := map[string]bool{}
	for _, src := range sources {
		for _, r := range withOutputs(src.Source) {
			if seen[r.ID] {
				if r.Kind == record.Lesson {
					copiedLessons++
				}
				continue
			}
			seen[r.ID] = true
			r.File = src.Path
			r.Project = src.project
			r.Session = src.session
			r.Agent = src.Agent
			r.Gone = src.Gone
			r.Confined = src.clonedIn != ""
			r.Date = DateOf(&r, today)
			records = append(records, &r)
		}
	}
	slices.SortStableFunc(records, ByPlace)
	return records, copiedLessons
}

func tally(sources []placed) snapshot.Tally {
	var read snapshot.Tally
	sessions := map[string]bool{}
	for _, src := range sources {
		if !src.IsTranscript() {
			if len(src.Records) > 0 || !src.WasDoubtful() {
				read.LessonFiles++
			}
			continue
		}
		read.Transcripts++
		if len(src.Steps) == 0 {
			continue
		}
		sessions[src.session] = true
		if src.Gone {
			read.Gone++
		}
	}
	read.Sessions = len(sessions)
	return read
}

func warningsOf(sources []*record.Source) []text.Warning {
	var all []text.Warning
	for _, src := range sources {
		if src.Gone {
			continue
		}
		for _, warning := range src.Warnings {
			warning.File = src.Path
			all = append(all, warning)
		}
	}
	return all
}

// confine moves a folder into the repository that a transcript came with.
func (p placed) confine(folder string) string {
	if p.clonedIn != "" && !fsx.Within(folder, p.clonedIn) {
		return p.clonedIn
	}
	return folder
}

// withOutputs returns a source's records, each error with the excerpt of its call.
// Both lists are in the order of the calls.
func withOutputs(src *record.Source) []record.Record {
	records := slices.Clone(src.Records)
	rest := records
	for i := range src.Steps {
		step := &src.Steps[i]
		if step.Output == "" || !step.Outcome.IsFailure() {
			continue
		}
		isOwn := func(r record.Record) bool { return r.Kind == record.Error && r.Line == step.ResultLine }
		if at := slices.IndexFunc(rest, isOwn); at >= 0 {
			rest[at].Output = step.Output
			rest = rest[at+1:]
		}
	}
	return records
}
