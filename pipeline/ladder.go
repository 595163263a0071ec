package pipeline

import (
	"cmp"
	"slices"

	"jardim/cluster"
	"jardim/extract"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/pipeline/internal/gather"
)

// Ladder ranks the lessons of some files, and touches no store.
func (g *Garden) Ladder(files []string) (*snapshot.Snapshot, error) {
	var paths []string
	var sources []*record.Source
	for _, file := range files {
		path := fsx.Abs(file)
		if slices.Contains(paths, path) {
			continue
		}
		src, err := extract.Lessons(path)
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
		sources = append(sources, src)
	}
	return g.analyseApart(g.frame("degrau", paths), sources)
}

// analyseApart groups and ranks sources that are not in the store. It proposes nothing.
func (g *Garden) analyseApart(frame snapshot.Frame, sources []*record.Source) (*snapshot.Snapshot, error) {
	gathered := gather.From(sources, g.layoutOf(Scope{}), g.Today)
	frame.Language = cmp.Or(g.Settings.Language, config.FoundLanguage(g.Dirs), gathered.Language(), frame.Language)
	evidence := gathered.Evidence
	evidence.Records = cluster.WithRungs(evidence.Records, g.knowledge)
	opinions, err := g.opinions()
	if err != nil {
		return nil, err
	}
	options, err := g.groupingOptions(opinions)
	if err != nil {
		return nil, err
	}
	groups, _ := cluster.Group(evidence.Records, options)
	ranked := cluster.Rank(groups, nil, g.knowledge, g.Today)
	return newSnapshot(frame, evidence, ranked, snapshot.Protections{}, gathered.Warnings), nil
}
