package propose

import (
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
)

// rulesFor returns the rules that were approved for a group, and the one that covers it.
func rulesFor(g *group.Group, decided approval.Decided) []*protection.Rule {
	var all []*protection.Rule
	for _, rule := range decided.Rules {
		if rule.Group != "" && g.Is(rule.Group) || g.Shield.Rule != "" && rule.ID == g.Shield.Rule {
			all = append(all, rule)
		}
	}
	return all
}

func anyDecided(drafts []draft, decided approval.Decided) bool {
	return slices.ContainsFunc(drafts, func(d draft) bool { return decided.Has(&d.Rule) })
}

// choose returns a group's proposals: its strongest rule for a command, and each reminder that adds to it.
func (p Proposer) choose(g *group.Group, drafts []draft, decided approval.Decided) []protection.Proposal {
	if len(drafts) == 0 && g.Card == nil {
		return nil
	}
	var chosen []protection.Proposal
	speaking := rulesFor(g, decided)
	keep := func(proposal *protection.Proposal) {
		if proposal != nil {
			chosen = append(chosen, *proposal)
			speaking = append(speaking, &proposal.Rule)
		}
	}

	// The drafts that may block are variants of one rule, so a decision on one holds for all.
	wordings := slices.DeleteFunc(slices.Clone(drafts), func(d draft) bool { return !d.wantsToBlock() })
	if g.Shield.Rule == "" && !anyDecided(wordings, decided) {
		keep(p.strongest(g, wordings))
	}
	byModel := p.Proven(Subject{Group: g, Card: g.Card})
	for _, proposal := range p.stillOpen(byModel, speaking, decided) {
		keep(&proposal)
	}
	for _, d := range drafts {
		if d.wantsToBlock() || decided.Has(&d.Rule) || d.yieldsTo(byModel, g) {
			continue
		}
		if d.certain {
			keep(p.unconditional(d))
		} else if !p.isCovered(d, speaking) {
			keep(p.asReminder(g, d))
		}
	}
	return chosen
}

// stillOpen leaves out the proposals that were decided, and those that add nothing to a group's other rules.
func (p Proposer) stillOpen(
	proposals []protection.Proposal, others []*protection.Rule, decided approval.Decided,
) (open []protection.Proposal) {
	for _, each := range proposals {
		each = forNewProjects(each, decided)
		if !decided.Has(&each.Rule) && !p.isCovered(draft{Rule: each.Rule}, others) {
			open = append(open, each)
		}
	}
	return open
}

// yieldsTo is true of a reminder in a record's own words, if the model wrote a rule for the same moment.
func (d draft) yieldsTo(byModel []protection.Proposal, g *group.Group) bool {
	isSameMoment := func(other protection.Proposal) bool { return (other.Error == "") == (d.Error == "") }
	return !g.Named && !d.written && slices.ContainsFunc(byModel, isSameMoment)
}

func (d draft) wantsToBlock() bool { return d.Action == "" && !d.certain && d.Error == "" }

// isCovered reports whether other rules already match all of a draft's examples, at the same moment.
func (p Proposer) isCovered(d draft, others []*protection.Rule) bool {
	for _, example := range d.Examples.Match {
		answers := func(other *protection.Rule) bool {
			sameMoment := (other.Error == "") == (d.Error == "")
			return sameMoment && rules.Compile(*other).Matches(rules.Compile(d.Rule).ExampleCall(example, p.Wrappers))
		}
		if !slices.ContainsFunc(others, answers) {
			return false
		}
	}
	return len(d.Examples.Match) > 0
}
