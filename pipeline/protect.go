package pipeline

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"jardim/cluster"
	"jardim/internal/base/text"
	"jardim/internal/doctor"
	"jardim/internal/hook/gate"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
	"jardim/internal/rules/effect"
	"jardim/internal/rules/propose"
	"jardim/internal/verify/proof"
)

// protect finds what already stands in front of each group, ranks the groups by
// what is left to do, and proposes the rest. tests are the test files in the roots.
func (r *run) protect(
	evidence snapshot.Evidence, groups []*group.Group, tests []string,
) (snapshot.Protection, error) {
	proposer := propose.For(r.frame, evidence, r.replays)
	var beside sync.WaitGroup

	dirs := r.garden.Dirs
	existing, faults := rules.Load(dirs)
	r.warn(faults...)
	r.warn(r.strayScopes(existing, evidence)...)
	hook := doctor.NewCoverage(dirs)
	effects, err := r.judge(existing, evidence, groups, hook)
	if err != nil {
		return snapshot.Protection{}, err
	}
	r.shield(groups, effects.Shields, tests)
	cluster.Rank(groups, r.garden.knowledge, r.frame.Today)
	raiseReminded(groups, effects.Guards)

	rejected, err := approval.Desk{Dirs: dirs}.Rejections()
	if err != nil {
		return snapshot.Protection{}, err
	}
	gates := r.gates()
	decided := approval.NewDecided(existing, rejected)
	for g, kind := range proposer.Gated(groups, gates) {
		g.Shield.Gate = string(kind)
	}
	var gateProposals []approval.Proposal
	beside.Go(func() { gateProposals = proposer.GateProposals(groups, gates, decided) })
	ruleProposals := proposer.Rules(groups, existing, rejected)
	beside.Wait()
	return snapshot.Protection{
		Guards:     effects.Guards,
		Skipping:   hook.Skipping(),
		Gates:      gates,
		Proposals:  slices.Concat(ruleProposals, gateProposals, proposer.Revisions(effects.Guards, decided)),
		GateOffers: propose.OffersOf(gateProposals),
	}, nil
}

// strayScopes warns of a rule that is limited to a project which does not exist, and so protects nothing there.
func (r *run) strayScopes(existing []*rules.Rule, evidence snapshot.Evidence) (warnings []text.Warning) {
	folders := slices.Collect(maps.Values(evidence.Folders))
	for _, rule := range existing {
		for _, name := range rule.Strays(folders, r.terrain.Roots) {
			if _, isKnown := evidence.Folders[name]; !rule.Off && !isKnown {
				message := fmt.Sprintf("rule %s: projetos names %q, which is no project that was found", rule.ID, name)
				warnings = append(warnings, text.Warning{File: rule.File, Line: rule.Line, Message: message})
			}
		}
	}
	return warnings
}

// raiseReminded puts each group that has a working reminder on the checklist rung at least.
// It comes after the ranking, since a reminder does not settle a candidate.
func raiseReminded(ranked []*group.Group, guards []snapshot.Guard) {
	if !slices.ContainsFunc(guards, func(guard snapshot.Guard) bool { return guard.Installed }) {
		return
	}
	for _, g := range ranked {
		if g.Shield.Reminder != "" && g.Rung < record.Checklist {
			g.Rung = record.Checklist
			g.Target = max(g.Target, g.Rung)
			g.Points.Climb = min(g.Points.Climb, int(g.Target-g.Rung))
		}
	}
	candidates := ranked[:len(group.Candidates(ranked, false))]
	slices.SortStableFunc(candidates, func(a, b *group.Group) int { return b.Points.Total() - a.Points.Total() })
}

// judge finds what became of each active rule's mistake.
func (r *run) judge(
	existing []*rules.Rule, evidence snapshot.Evidence, groups []*group.Group, hook *doctor.Coverage,
) (effect.Findings, error) {
	dirs := r.garden.Dirs
	hits, err := hooklog.Read(dirs, hooklog.Hits)
	if err != nil {
		return effect.Findings{}, err
	}
	watch := effect.Watch{
		Today:     r.frame.Today,
		Groups:    groups,
		Folders:   evidence.Folders,
		Commands:  evidence.Commands,
		Wrappers:  r.frame.Wrappers,
		Hits:      hits,
		Starts:    effect.ReadStarts(dirs),
		Installed: hook.Runs,
	}
	found := watch.Judge(existing)
	r.warn(found.Warnings...)
	if r.looksBack || maps.Equal(found.Starts, watch.Starts) {
		return found, nil
	}
	return found, found.Starts.Save(dirs)
}

// shield gives each group the rule that covers it, and the tests that are tagged with any of its ids.
func (r *run) shield(groups []*group.Group, byRules map[*group.Group]group.Shield, tests []string) {
	tagged, proven := proof.Lessons(r.garden.Dirs, tests, r.terrain.RealRoots())
	for id, isLesson := range tagged {
		if isLesson {
			r.tagged[id] = true
		}
	}
	for _, g := range groups {
		isIn := func(ids map[string]bool) bool {
			return ids[g.ID] || slices.ContainsFunc(g.Aliases, func(alias string) bool { return ids[alias] })
		}
		g.Shield = byRules[g]
		g.Shield.Proven = isIn(proven)
		g.Shield.Tested = g.Shield.Proven || isIn(r.tagged)
	}
}

// gates returns those that are on. A faulty one is only a warning.
func (r *run) gates() []gate.Gate {
	gates, err := gate.Load(r.garden.Dirs)
	if placed, hasPlace := errors.AsType[text.Warning](err); hasPlace {
		r.warn(placed)
	} else if err != nil {
		r.warn(text.Warning{File: r.garden.Dirs.InConfig(gate.File), Message: err.Error()})
	}
	return gates
}
