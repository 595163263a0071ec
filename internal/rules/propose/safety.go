package propose

import (
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/rules"
)

const (
	// A rule blocks only if it is right about this share of the commands that it matches.
	blockingShare = 0.9
	// A rule is narrowed to its own projects only if they are few. To block there, it must have failed often.
	maxNarrowProjects = 2
	minNarrowFailures = 3
	// A reminder may speak needlessly in one session, plus one of every quietAmong.
	quietAmong = 40
	// A reminder of silent harm may speak in more sessions, since most of that harm is never recorded.
	silentAmong = 8
)

// strongest returns the first draft that may block, everywhere or in the group's own projects. Failing that, it returns
// the first that may remind, or nil.
func (p Proposer) strongest(g *group.Group, wordings []draft) *protection.Proposal {
	wordings = slices.DeleteFunc(wordings, func(d draft) bool { return !p.matchesEvidence(rules.Compile(d.Rule), g) })
	for _, d := range slices.Concat(wordings, p.narrowed(g, wordings...)) {
		if t, sound := p.try(g, d); sound && t.mayBlock() {
			d.Blamed = d.blamed
			return newProposal(d.Rule, t.Replay)
		}
	}
	for _, d := range wordings {
		d.Action = protection.Remind
		if d.onlyBlocks {
			continue
		}
		if proposal := p.asReminder(g, d); proposal != nil {
			return proposal
		}
	}
	return nil
}

// asReminder returns the draft as a reminder if it would seldom have been needless, everywhere or in its own projects.
func (p Proposer) asReminder(g *group.Group, d draft) *protection.Proposal {
	for _, d := range append([]draft{d}, p.narrowed(g, d)...) {
		t, sound := p.try(g, d)
		if !sound {
			return nil
		}
		if t.needless <= p.mostNeedless(d) {
			return newProposal(d.Rule, t.Replay)
		}
	}
	return nil
}

func (p Proposer) unconditional(d draft) *protection.Proposal {
	if !p.isSound(d) {
		return nil
	}
	return newProposal(d.Rule, p.replay(d, nil, unlimited).Replay)
}

// isSound reports whether a draft compiles and passes its own examples.
func (p Proposer) isSound(d draft) bool { return rules.Compile(d.Rule).Check(p.Wrappers) == nil }

func (p Proposer) mostNeedless(d draft) int {
	if d.silent {
		return 1 + p.sessions/silentAmong
	}
	return 1 + p.sessions/quietAmong
}

func (p Proposer) narrowed(g *group.Group, drafts ...draft) []draft {
	if len(g.Projects) > maxNarrowProjects {
		return nil
	}
	var all []draft
	for _, d := range drafts {
		narrow, hasProjects := p.withoutParents(p.inOwnProjects(d, g))
		if hasProjects && !d.everywhere && len(d.Projects) == 0 {
			all = append(all, narrow)
		}
	}
	return all
}

// trial is the result of replaying a draft.
type trial struct {
	outcome
	draft draft
	group *group.Group
}

// try replays a draft, unless it is broken.
func (p Proposer) try(g *group.Group, d draft) (t trial, sound bool) {
	if !p.isSound(d) {
		return trial{}, false
	}
	return trial{outcome: p.replay(d, sessionsOf(g), p.mostNeedless(d)), draft: d, group: g}, true
}

func sessionsOf(g *group.Group) map[string]bool {
	sessions := map[string]bool{}
	for _, r := range g.Records {
		sessions[r.Session] = true
	}
	return sessions
}

func (p Proposer) matchesEvidence(rule *rules.Compiled, g *group.Group) bool {
	failures, matched := g.Of(record.Error), 0
	for _, failure := range failures {
		folder := p.Folders[failure.Project]
		matches := func(command string) bool {
			return rule.Matches(rules.NewCommandFor(failure.Tool, command, folder, p.Wrappers))
		}
		if matches(failure.Command) || matches(failure.Culprit) {
			matched++
		}
	}
	// Two in three are enough: a script can hit the same error inside, where no rule sees the command.
	return matched*3 >= len(failures)*2
}

func (t trial) mayBlock() bool {
	if len(t.draft.Projects) > 0 && t.blamed < minNarrowFailures {
		return false
	}
	if !t.Proven {
		// A catalogue rule needs no stored failure, as long as no stored command counts against it.
		return len(t.group.Of(record.Error)) == 0
	}
	return float64(t.blamed) >= blockingShare*float64(t.Failed+t.Worked) && !t.recovered
}

func newProposal(rule protection.Rule, replay protection.Replay) *protection.Proposal {
	rule.Tool = rule.ToolOrDefault()
	return &protection.Proposal{Rule: rule, Replay: replay}
}
