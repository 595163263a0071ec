package propose

import (
	"cmp"
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
)

// inTheWay is how often a rule must have been lifted, or have held a call that then worked.
const inTheWay = 3

// revisionsOfReach proposes that a rule act less, where a fix is proven or it is in the way, or more, where it missed.
func (p Proposer) revisionsOfReach(
	ranked []*group.Group, guards []snapshot.Guard, decided approval.Decided,
) (proposals []protection.Proposal) {
	for _, guard := range guards {
		old := guard.Rule
		g := group.Find(ranked, cmp.Or(old.Group, guard.Mistake))
		if g == nil {
			g = remindedBy(ranked, old.ID)
		}
		proposal := cmp.Or(p.afterProof(guard, g), p.outOfTheWay(guard, g), p.widened(guard, ranked))
		if proposal == nil {
			continue
		}
		proposal.Of, proposal.Was, proposal.Approved = old.ID, old.Fingerprint(), ""
		proposal.ID = string(proposal.Change) + "-" + old.ID
		if proposal.Change.Replaces() {
			proposal.ID = newID(proposal.ID, proposal.Pattern, proposal.Was)
		}
		if !decided.HasID(proposal.ID) {
			proposals = append(proposals, *proposal)
		}
	}
	return proposals
}

func remindedBy(ranked []*group.Group, rule string) *group.Group {
	if at := slices.IndexFunc(ranked, func(g *group.Group) bool { return g.Shield.Reminder == rule }); at >= 0 {
		return ranked[at]
	}
	return nil
}

// keptIn returns a rule limited to some folders, or retired if there are none.
func keptIn(rule protection.Rule, folders []string, why protection.Revision) *protection.Proposal {
	why.Change = protection.Retire
	if len(folders) > 0 {
		why.Change, rule.Projects = protection.Narrow, folders
	}
	return &protection.Proposal{Rule: rule, Revision: why}
}

// afterProof takes a reminder out of the projects where its mistake has a proof. One for all projects waits until each
// that had the mistake has.
func (p Proposer) afterProof(guard snapshot.Guard, g *group.Group) *protection.Proposal {
	if g == nil || len(g.Shield.Proofs) == 0 || guard.Rule.Stops() {
		return nil
	}
	open := g.OpenProjects()
	if len(open) == 0 {
		return keptIn(*guard.Rule, nil, protection.Revision{Proven: true})
	}
	left := slices.DeleteFunc(slices.Clone(guard.Rule.Projects), func(entry string) bool {
		return slices.ContainsFunc(g.Projects, func(name string) bool {
			return (entry == name || entry == p.Folders[name]) && !slices.Contains(open, name)
		})
	})
	if len(left) == len(guard.Rule.Projects) {
		return nil
	}
	return keptIn(*guard.Rule, left, protection.Revision{Proven: true})
}

// outOfTheWay limits a rule that is in the way to its mistake's projects, if it was in the way only in others.
// Otherwise it retires it.
func (p Proposer) outOfTheWay(guard snapshot.Guard, g *group.Group) *protection.Proposal {
	rule := guard.Rule
	var worked []*record.Command
	if rule.Does() == protection.Block && guard.Blocks+guard.Lifts > 0 {
		worked = p.workedSince(guard)
	}
	if guard.Lifts < inTheWay && (len(worked) < inTheWay || 2*len(worked) < guard.Blocks) {
		return nil
	}
	own := rule.Learned
	if g != nil {
		own = g.Projects
	}
	isAtHome := func(c *record.Command) bool { return slices.Contains(own, c.Project) }
	scope := rules.Compile(*rule)
	folders := slices.DeleteFunc(p.scopeOf(own...), func(folder string) bool { return !scope.InScope(folder) })
	if len(worked) == 0 || slices.ContainsFunc(worked, isAtHome) || rule.File == "" {
		folders = nil
	}
	return keptIn(*rule, folders, protection.Revision{Lifts: guard.Lifts, Resent: len(worked)})
}

// widened adds to a rule's pattern the form of the failed call that it missed, if that form passes the replay.
func (p Proposer) widened(guard snapshot.Guard, ranked []*group.Group) *protection.Proposal {
	old, leak, g := guard.Rule, guard.LatestLeak(), group.Find(ranked, guard.Mistake)
	if guard.Cause != snapshot.Missed || g == nil || leak.Command == "" || !mayWiden(old) {
		return nil
	}
	missed := cmp.Or(leak.Culprit, leak.Command)
	for _, pattern := range p.formsOf(leak, g) {
		added := draft{Rule: *old}
		added.Pattern, added.Examples = pattern, protection.Examples{Match: []string{missed}, Pass: old.Examples.Pass}
		t, sound := p.try(g, added)
		isRight := t.Failed > 0 && float64(t.Failed) >= blockingShare*float64(t.Failed+t.Worked)
		if !sound || old.Stops() && !isRight || !old.Stops() && t.needless > p.mostNeedless(added) {
			continue
		}
		wider := *old
		wider.Pattern = "(?:" + old.Pattern + ")|(?:" + pattern + ")"
		wider.Examples.Match = append([]string{missed}, old.Examples.Match...)
		wider.Group = g.ID
		if p.isSound(draft{Rule: wider}) {
			proposal := protection.Proposal{Rule: wider, Replay: p.Replay(wider)}
			proposal.Change = protection.Widen
			return &proposal
		}
	}
	return nil
}

// mayWiden is true of the user's own rules about commands. A rewrite's por would not fit another form.
func mayWiden(rule *protection.Rule) bool {
	return rule.Pattern != "" && !rule.WatchesText() && rule.ToolOrDefault() == protection.ShellTool &&
		rule.File != "" && rule.Does() != protection.Rewrite
}

// formsOf returns patterns for a failed call, the most general first. The last ones are its own first words.
func (p Proposer) formsOf(failure *record.Record, g *group.Group) (patterns []string) {
	alone := *g
	alone.Records = []*record.Record{failure}
	for _, f := range failingForms(&alone) {
		patterns = append(patterns, f.draft(advice{}).Pattern)
	}
	argv := argvOf(cmp.Or(failure.Culprit, failure.Command))
	for words := 2; words <= min(len(argv), maxHeadWords); words++ {
		patterns = append(patterns, shell.Pattern(argv[:words]))
	}
	if len(argv) == 1 {
		patterns = append(patterns, shell.Pattern(argv))
	}
	return patterns
}
