package pipeline

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/record"
	"jardim/internal/model/source"
	"jardim/internal/read/lessons"
	"jardim/internal/rules/approval"
	"jardim/internal/setup/config"
	"jardim/internal/setup/project"
	"jardim/internal/store/table"
)

// Forgetting selects stored evidence: a project's, that from before a day, or both at once.
type Forgetting struct{ Project, Before string }

// Loss is how much would be deleted.
type Loss struct{ Records, Commands, Sources int }

// Forget deletes stored evidence if confirm accepts the loss. Only hashes
// remain, so that reading the same files again does not bring it back.
func (g *Garden) Forget(which Forgetting, confirm func(Loss) bool) error {
	var last lastRun
	if err := datafile.ReadJSON(g.Dirs.InData(config.LastRunFile), &last); err != nil {
		return err
	}
	m, err := g.remember()
	if err != nil {
		return err
	}
	defer m.Close()
	t := g.survey(Scope{Roots: slices.Concat(last.Roots, g.Settings.Roots)})
	names := t.nameProjects(m.sources, g.newOverview("", nil))
	old := func(date string) bool { return which.Before == "" || date != "" && date < which.Before }
	var loss Loss
	var touched []*source.Source
	doom := func(id string, count *int) {
		if !m.forgotten[id] {
			m.forgotten[id] = true
			*count++
		}
	}
	for i, src := range m.sources {
		if which.Project != "" && names[i] != which.Project && t.projectOf(src) != fsx.Abs(which.Project) {
			continue
		}
		hit := false
		for _, r := range src.Records {
			if old(cmp.Or(lessons.WithYear(r.Date, g.Today), record.Day(r.Time))) {
				hit = true
				doom(r.ID, &loss.Records)
			}
		}
		for _, step := range src.Steps {
			if count := new(int); old(record.Day(step.Time)) {
				if hit = true; step.Kind == source.Shell {
					count = &loss.Commands
				}
				doom(stepID(step.Key), count)
			}
		}
		if hit {
			touched = append(touched, src)
		}
	}
	if loss.Sources = len(touched); !confirm(loss) || loss.Sources == 0 {
		return nil
	}
	// The hashes go first: after a crash the worst is evidence still stored, which a second try removes.
	if err := m.Write(forgottenFile, forgottenSchema.Batch(table.Pointers(slices.Sorted(maps.Keys(m.forgotten))))); err != nil {
		return err
	}
	for _, src := range m.sources {
		before := len(src.Records) + len(src.Steps)
		if m.dropForgotten(src); len(src.Records)+len(src.Steps) < before {
			m.touch(src)
		}
	}
	m.sources = slices.DeleteFunc(m.sources, func(src *source.Source) bool { return src.Gone && len(src.Steps) == 0 })
	return errors.Join(m.save(), g.forgetTraces(which, t, old))
}

// forgetTraces clears the same evidence from the hook's log, the saved retros and the proposals' samples.
func (g *Garden) forgetTraces(which Forgetting, t *terrain, old func(string) bool) error {
	name := project.Name(which.Project)
	err := hooklog.Forget(g.Dirs, func(entry hooklog.Entry) bool {
		folder := t.projectOf(&source.Source{Meta: source.Meta{Agent: entry.Agent, Cwd: entry.Cwd}})
		return old(record.Day(entry.Time.Unix())) && (name == "" || project.Name(folder) == name)
	})
	retros, _ := os.ReadDir(g.Dirs.InData(retroFolder))
	for _, retro := range retros {
		if parts := strings.Split(retro.Name(), "_"); len(parts) == 3 && old(parts[0]) && (name == "" || parts[1] == slug(name)) {
			err = errors.Join(err, os.Remove(g.Dirs.InData(retroFolder, retro.Name())))
		}
	}
	return errors.Join(err, approval.Desk{Dirs: g.Dirs}.Clear())
}
