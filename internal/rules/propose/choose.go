package propose

import (
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
)

// decided is what the user has approved or rejected.
type decided struct {
	approval.Decided
	existing []*rules.Rule
}

func (d decided) has(proposed draft) bool { return d.Has(&proposed.Rule) }

// standing returns the rules that were approved for a group, and the one that covers it.
func (d decided) standing(g *group.Group) []*rules.Rule {
	var all []*rules.Rule
	for _, rule := range d.existing {
		if rule.Group != "" && g.Is(rule.Group) || g.Shield.Rule != "" && rule.ID == g.Shield.Rule {
			all = append(all, rule)
		}
	}
	return all
}

// choose returns a group's proposals: its strongest rule for a command, and each reminder that adds to it.
func (p Proposer) choose(g *group.Group, drafts []draft, past decided) []approval.Proposal {
	if len(drafts) == 0 {
		return nil
	}
	var chosen []approval.Proposal
	speaking := past.standing(g)
	keep := func(proposal *approval.Proposal) {
		if proposal != nil {
			chosen = append(chosen, *proposal)
			speaking = append(speaking, &proposal.Rule)
		}
	}

	// The drafts that may block are wordings of one rule, so a decision on one is a decision on all.
	wordings := slices.DeleteFunc(slices.Clone(drafts), func(d draft) bool { return !d.seeksProof() })
	if g.Shield.Rule == "" && !slices.ContainsFunc(wordings, past.has) {
		keep(p.strongest(g, wordings))
	}
	for _, d := range drafts {
		if d.seeksProof() || past.has(d) {
			continue
		}
		if d.certain {
			keep(p.unconditional(g, d))
		} else if !p.isCovered(d, speaking) {
			keep(p.quiet(g, d))
		}
	}
	return chosen
}

func (d draft) seeksProof() bool { return d.Action == "" && !d.certain && d.Error == "" }

// isCovered is true of a draft whose every example another rule already answers at the same moment.
func (p Proposer) isCovered(d draft, others []*rules.Rule) bool {
	for _, example := range d.Examples.Match {
		answers := func(other *rules.Rule) bool {
			sameMoment := (other.Error == "") == (d.Error == "")
			return sameMoment && other.Matches(d.Prepared().ExampleCall(example, p.Wrappers))
		}
		if !slices.ContainsFunc(others, answers) {
			return false
		}
	}
	return len(d.Examples.Match) > 0
}
