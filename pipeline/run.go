package pipeline

import (
	"jardim/cluster"
	"jardim/internal/model/group"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/approval"
	"jardim/pipeline/internal/gather"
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
	run.extract(found.Files)
	result, err := run.analyse(found.Tests)
	if err != nil {
		return nil, "", err
	}
	if run.scope.Discovered {
		g.sayDiscovered(run.scope.Roots)
	}
	path, err := run.report(result)
	return result, path, err
}

// analyse runs the stages from the store to the snapshot. tests are the test files in the roots.
func (r *run) analyse(tests []string) (*snapshot.Snapshot, error) {
	evidence, groups, err := r.group()
	if err != nil {
		return nil, err
	}
	active, shields, err := r.judge(evidence, groups, tests)
	if err != nil {
		return nil, err
	}
	ranked := cluster.Rank(groups, shields, r.garden.knowledge, r.frame.Today)
	protections, err := r.propose(evidence, ranked, active)
	if err != nil {
		return nil, err
	}
	found := newSnapshot(r.frame, evidence, ranked, protections, r.warnings)
	found.Unread = r.garden.unread(found)
	return found, nil
}

// group runs the stages from the store to the groups.
func (r *run) group() (snapshot.Evidence, []*group.Group, error) {
	gathered, err := r.gather()
	if err != nil {
		return snapshot.Evidence{}, nil, err
	}
	evidence := r.checkInstructions(gathered)
	evidence.Opinions, err = r.garden.opinions()
	if err != nil {
		return evidence, nil, err
	}
	evidence.Records = gather.WithStanding(evidence)
	groups, err := r.cluster(evidence)
	return evidence, groups, err
}

// Latest analyses the store again as the last run saw it, with today's decisions and rules.
func (g *Garden) Latest() (*snapshot.Snapshot, error) {
	run, err := g.resume()
	if err != nil {
		return nil, err
	}
	defer run.history.Close()

	result, err := run.analyse(nil)
	if err != nil {
		return nil, err
	}
	if result.Today != g.Today || isToday(g.Today) { // not a look at another day
		run.saveCache(result)
	}
	return result, nil
}

// OfferLatest analyses the store again, and leaves the proposals for the review.
func (g *Garden) OfferLatest() (*snapshot.Snapshot, error) {
	found, err := g.Latest()
	if err != nil {
		return nil, err
	}
	return found, approval.Proposals{Dirs: g.Dirs}.Offer(found.Scope, found.Proposals)
}
