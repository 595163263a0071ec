package pipeline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/project"
	"jardim/internal/verify/proof"
)

// Job returns the job of making a mistake impossible in a project, given by its name or its folder. With "", that is
// the current project if it had the mistake, or else the open one that had it most.
func Job(s *snapshot.Snapshot, id, named string) (snapshot.Job, error) {
	g, err := s.Find(id)
	if err != nil {
		return snapshot.Job{}, err
	}
	name, err := projectOfFix(s, g, named)
	if err != nil {
		return snapshot.Job{}, err
	}
	if name == "" {
		open := g.OpenProjects()
		if len(open) == 0 {
			open = g.Projects
		}
		name = slices.MaxFunc(open, func(a, b string) int { return g.TimesIn(a) - g.TimesIn(b) })
	}
	return snapshot.Job{Snapshot: s, Group: asToldIn(s, g, name), Project: name}, nil
}

// projectOfFix returns the named project, or the current one. It is "" if none is named and the current one did not
// have the mistake.
func projectOfFix(s *snapshot.Snapshot, g *group.Group, named string) (string, error) {
	if named != "" {
		name, err := projectNamed(s.Folders, named)
		if err == nil && !slices.Contains(g.Projects, name) {
			err = fmt.Errorf("%s did not happen in %s, but in %s", g.ID, name, strings.Join(g.Projects, ", "))
		}
		return name, err
	}
	here := fsx.Real(fsx.Abs("."))
	_, repository := project.Repository(here, "")
	best := ""
	for _, name := range g.Projects {
		folder := s.Folders[name]
		holdsHere := folder != "" && (fsx.Within(here, fsx.Real(folder)) || fsx.Real(folder) == repository)
		if holdsHere && len(folder) > len(s.Folders[best]) {
			best = name
		}
	}
	return best, nil
}

// asToldIn returns a group without what must stay in other projects.
func asToldIn(s *snapshot.Snapshot, g *group.Group, name string) *group.Group {
	isPrivate := func(r *record.Record) bool { return r.Confined && r.Project != name }
	if !slices.ContainsFunc(g.Records, isPrivate) {
		return g
	}
	told := *g
	told.Records, told.Card = without(g.Records, isPrivate), nil
	told.Occurrences = without(g.Occurrences, func(o group.Occurrence) bool { return isPrivate(o.Record) })
	told.Projects = without(g.Projects, func(other string) bool { return other != name && s.Withheld[other] })
	if isPrivate(g.Typical) {
		told.Typical, told.Subject = told.Records[0], told.Records[0].Subject
	}
	return &told
}

// FixHere returns a request to run a group's check in the current folder, with the check that is stored for it.
func (g *Garden) FixHere(s *snapshot.Snapshot, mistake *group.Group, named string) (proof.Attempt, error) {
	name, err := projectOfFix(s, mistake, named)
	here := fsx.Real(fsx.Abs("."))
	root, _ := project.Repository(here, "")
	folder := s.Folders[name]
	if folder != "" && fsx.Within(here, fsx.Real(folder)) && len(root) < len(fsx.Real(folder)) {
		root = fsx.Real(folder) // the project is no repository of its own
	} else {
		root = project.Root(here)
	}
	attempt := proof.Attempt{Fix: proof.Fix{Group: mistake.ID, Project: name, Root: root, Dir: here}}
	stored, _ := proof.Fixes(g.Dirs) // one that cannot be read is replaced
	for _, fix := range stored {
		if mistake.Is(fix.Group) && fix.Root == root {
			attempt.Earlier, attempt.Group, attempt.Project = fix, fix.Group, cmp.Or(name, fix.Project)
		}
	}
	return attempt, err
}

// StoredFixes returns the stored checks of a group, or with "" those of all.
func (g *Garden) StoredFixes(id string) ([]*proof.Fix, error) {
	fixes, warnings := proof.Fixes(g.Dirs)
	for _, warning := range warnings {
		g.printWarning(warning)
	}
	if id == "" {
		return fixes, nil
	}
	found, err := g.Groups()
	if err != nil {
		return nil, err
	}
	mistake, err := found.Find(id)
	if err != nil {
		return nil, err
	}
	return without(fixes, func(fix *proof.Fix) bool { return !mistake.Is(fix.Group) }), nil
}
