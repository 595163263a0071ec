package pipeline

import (
	"slices"

	"jardim/cluster"
	"jardim/extract"
	"jardim/internal/base/fsx"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/propose"
	"jardim/internal/rules/replay"
	"jardim/pipeline/internal/gather"
	"jardim/pipeline/internal/history"
)

// Run is the weekly job. It returns what it found and the report's path.
func (g *Garden) Run(scope Scope, output Output) (*snapshot.Snapshot, string, error) {
	run, err := g.begin(scope, output)
	if err != nil {
		return nil, "", err
	}
	defer run.history.Close()

	found, err := run.crawl()
	if err != nil {
		return nil, "", err
	}
	skipped := run.extract(found.Files)
	gathered, err := run.gather(skipped)
	if err != nil {
		return nil, "", err
	}
	evidence := run.confront(gathered)
	groups, err := run.cluster(evidence)
	if err != nil {
		return nil, "", err
	}
	protection, err := run.protect(evidence, groups, found.Tests)
	if err != nil {
		return nil, "", err
	}
	result := run.snapshot(evidence, groups, protection)
	path, err := run.report(result)
	if err != nil {
		return nil, "", err
	}
	return result, path, nil
}

// Latest analyses the store again as the last run saw it, with today's decisions and rules.
func (g *Garden) Latest() (*snapshot.Snapshot, error) {
	run, err := g.resume()
	if err != nil {
		return nil, err
	}
	defer run.history.Close()

	evidence, groups, err := run.regroup()
	if err != nil {
		return nil, err
	}
	protection, err := run.protect(evidence, groups, nil)
	if err != nil {
		return nil, err
	}
	result := run.snapshot(evidence, groups, protection)
	if result.Today != g.Today || isToday(g.Today) { // not a look at another day
		run.remember(result)
	}
	return result, nil
}

// regroup runs the stages from the store to the groups.
func (r *run) regroup() (snapshot.Evidence, []*group.Group, error) {
	gathered, err := r.gather(history.Skipped{})
	if err != nil {
		return snapshot.Evidence{}, nil, err
	}
	evidence := r.confront(gathered)
	groups, err := r.cluster(evidence)
	return evidence, groups, err
}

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
	return g.look(g.frame("degrau", paths), sources)
}

// look groups and ranks sources that are not in the store.
func (g *Garden) look(frame snapshot.Frame, sources []*record.Source) (*snapshot.Snapshot, error) {
	gathered := gather.From(sources, g.survey(Scope{}), g.Today)
	evidence := gathered.Evidence
	options, err := g.groupingOptions()
	if err != nil {
		return nil, err
	}
	groups := cluster.Group(evidence.Records, options)
	cluster.Rank(groups, g.knowledge, g.Today)
	return snapshot.New(snapshot.Parts{
		Frame:      frame,
		Evidence:   evidence,
		Protection: snapshot.Protection{GateOffers: propose.For(frame, evidence, &replay.Cache{}).Gates(groups, nil)},
		Groups:     groups,
		Recurrence: cluster.Measure(groups, g.Today),
		Warnings:   gathered.Warnings,
	}), nil
}
