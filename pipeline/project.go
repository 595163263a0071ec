package pipeline

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
)

// Project narrows a snapshot to one project, given by its name or its folder.
func Project(s *snapshot.Snapshot, named string) (snapshot.Project, error) {
	name, err := projectNamed(s.Folders, named)
	if err != nil {
		return snapshot.Project{}, err
	}
	folder := s.Folders[name]
	isElsewhere := func(g *group.Group) bool { return !slices.Contains(g.Projects, name) }
	own := *s
	own.Groups = without(s.Groups, isElsewhere)
	groupOf := own.GroupIDs()
	own.Records = without(s.Records, func(r *record.Record) bool { return groupOf[r] == "" })
	own.Commands = without(s.Commands, func(c record.Command) bool { return c.Project != name })
	reaches := func(rule protection.Rule) bool { return rules.Compile(rule).InScope(folder) }
	own.Guards = without(s.Guards, func(guard snapshot.Guard) bool { return !reaches(*guard.Rule) })
	own.Gates = without(s.Gates, func(on protection.Gate) bool {
		return on.Project != "" && !fsx.Within(folder, on.Project)
	})
	own.Proposals = without(s.Proposals, func(p protection.Proposal) bool {
		if p.IsGate() {
			return !slices.Contains(p.Learned, name)
		}
		return group.Find(own.Groups, p.Group) == nil || !reaches(p.Rule)
	})
	own.Warnings = without(s.Warnings, func(w text.Warning) bool {
		return !fsx.Within(w.File, folder) && fsx.Deepest(slices.Collect(maps.Values(s.Folders)), w.File) != ""
	})
	others := without(s.Groups, func(g *group.Group) bool { return !isElsewhere(g) })
	lessons := toolsetOf(folder, own.Commands).LessonsIn(others)
	return snapshot.Project{Snapshot: &own, Name: name, Lessons: lessons}, nil
}

func without[T any](all []T, drop func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), drop)
}

func projectNamed(folders map[string]string, named string) (string, error) {
	if _, known := folders[named]; known {
		return named, nil
	}
	var alike []string
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		if text.Key(name) == text.Key(named) || folders[name] == fsx.Abs(named) {
			return name, nil
		}
		if strings.Contains(text.Key(name), text.Key(named)) {
			alike = append(alike, name)
		}
	}
	const shown = 5
	if len(alike) > 0 {
		return "", fmt.Errorf("no project is named %q; like it: %s", named,
			strings.Join(alike[:min(len(alike), shown)], ", "))
	}
	return "", fmt.Errorf("no project named %q has a lesson file or a session in this run's folders", named)
}
