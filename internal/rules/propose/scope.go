package propose

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// scopeOf names projects by their folders, so that a namesake is not taken for one. Another
// machine's are known only by name.
func (p Proposer) scopeOf(projects ...string) []string {
	var scope []string
	for _, name := range projects {
		scope = append(scope, cmp.Or(p.Folders[name], name))
	}
	slices.Sort(scope)
	return slices.Compact(scope)
}

// inOwnProjects gives a draft its group's projects, unless it has fewer already.
func (p Proposer) inOwnProjects(d draft, g *group.Group) draft {
	if len(d.Projects) == 0 {
		d.Projects = p.scopeOf(g.Projects...)
	}
	return d
}

// confined limits a draft to the projects of the records that must stay in their project, if it depends on those
// records.
func (p Proposer) confined(d draft, g *group.Group) draft {
	var projects []string
	for _, r := range g.Records {
		if r.Confined {
			projects = append(projects, r.Project)
		}
	}
	needed := 2
	if d.Error != "" {
		needed = 1
	}
	if len(d.Projects) == 0 && len(g.Records)-len(projects) < needed {
		d.Projects = p.scopeOf(projects...)
	}
	return d
}

// withoutParents removes from a draft's scope the folders that hold other projects, since the rule would act in all of
// those. It returns false if no project is left.
func (p Proposer) withoutParents(d draft) (draft, bool) {
	if len(d.Projects) == 0 || d.written {
		return d, true
	}
	parents := p.parents()
	d.Projects = slices.DeleteFunc(slices.Clone(d.Projects), func(folder string) bool { return parents[folder] })
	return d, len(d.Projects) > 0
}

// parentsOf returns the home folder, and those above some project that are no repository themselves.
func parentsOf(folders map[string]string) map[string]bool {
	home, _ := os.UserHomeDir()
	parents := map[string]bool{home: true}
	for _, folder := range folders {
		for above := filepath.Dir(folder); above != folder; folder, above = above, filepath.Dir(above) {
			if _, known := parents[above]; !known {
				_, err := os.Lstat(filepath.Join(above, ".git"))
				parents[above] = err != nil
			}
		}
	}
	return parents
}

// sharing returns the projects of a group whose own lessons have the same fix as one of them.
func sharing(g *group.Group, lesson *record.Record) []string {
	projects := []string{lesson.Project}
	for _, r := range g.Of(record.Lesson) {
		if r.Fix == lesson.Fix {
			projects = append(projects, r.Project)
		}
	}
	slices.Sort(projects)
	return slices.Compact(projects)
}
