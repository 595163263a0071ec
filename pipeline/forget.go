package pipeline

import (
	"errors"
	"slices"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/record"
	"jardim/internal/model/source"
	"jardim/internal/rules/approval"
	"jardim/internal/setup/project"
	"jardim/pipeline/internal/atlas"
	"jardim/pipeline/internal/consult"
	"jardim/pipeline/internal/crawl"
	"jardim/pipeline/internal/history"
	"jardim/pipeline/internal/publish"
)

// Forgetting selects stored evidence: a project's, that from before a day, or both at once.
type Forgetting struct{ Project, Before string }

// Loss is how much would be deleted.
type Loss struct{ Records, Commands, Sources int }

// Forget deletes stored evidence if confirm accepts the loss. Only hashes
// remain, so that reading the same files again does not bring it back.
func (g *Garden) Forget(which Forgetting, confirm func(Loss) bool) error {
	var last lastRun
	if err := datafile.ReadJSON(g.lastRunFile(), &last); err != nil {
		return err
	}
	past, err := g.openHistory()
	if err != nil {
		return err
	}
	defer past.Close()

	terrain := g.survey(Scope{Roots: slices.Concat(last.Roots, g.Settings.Roots)})
	selection := past.Select(history.Choice{
		Sources:   which.sourcesIn(past.Sources, terrain),
		ByProject: which.Project != "",
		IsOld:     which.isOld,
		Today:     g.Today,
		Terrain:   terrain,
	})
	agreed := confirm(Loss{Records: selection.Records, Commands: selection.Commands, Sources: selection.Sources})
	if !agreed || selection.Sources == 0 {
		return nil
	}
	// The same evidence is in the hook's log, the saved retros, the proposals' samples and the model's answers.
	return errors.Join(
		atlas.Atlas{Dirs: g.Dirs}.Clear(),
		past.Forget(selection),
		consult.Shelf{Dirs: g.Dirs}.Keep(recordIDs(past.Sources)),
		hooklog.Forget(g.Dirs, func(entry hooklog.Entry) bool { return which.selects(entry, terrain) }),
		publish.ForgetRetros(g.Dirs, project.Name(which.Project), which.isOld),
		approval.Desk{Dirs: g.Dirs}.Clear(),
	)
}

func recordIDs(sources []*source.Source) map[string]bool {
	ids := map[string]bool{}
	for _, src := range sources {
		for i := range src.Records {
			ids[src.Records[i].ID] = true
		}
	}
	return ids
}

func (f Forgetting) isOld(date string) bool { return f.Before == "" || date != "" && date < f.Before }

// sourcesIn picks the project's sources. The user may name it, or give its folder.
func (f Forgetting) sourcesIn(all []*source.Source, terrain *crawl.Terrain) []*source.Source {
	if f.Project == "" {
		return all
	}
	names := terrain.ProjectsOf(all).Names
	var picked []*source.Source
	for i, src := range all {
		if names[i] == f.Project || terrain.ProjectOf(src) == fsx.Abs(f.Project) {
			picked = append(picked, src)
		}
	}
	return picked
}

func (f Forgetting) selects(entry hooklog.Entry, terrain *crawl.Terrain) bool {
	name := project.Name(f.Project)
	folder := terrain.ProjectOf(&source.Source{Meta: source.Meta{Agent: entry.Agent, Cwd: entry.Cwd}})
	return f.isOld(record.Day(entry.Time.Unix())) && (name == "" || project.Name(folder) == name)
}
