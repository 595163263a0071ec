package cluster

import (
	"slices"

	"jardim/internal/base/parallel"
	"jardim/internal/model/group"
)

// collect makes a group of each set, in the order of their oldest records.
func (g *grouping) collect() []*group.Group {
	members := make([][]int, len(g.records))
	for i := range g.records {
		root := g.sets.Find(i) // the root of a set is its oldest member
		members[root] = append(members[root], i)
	}
	members = slices.DeleteFunc(members, func(set []int) bool { return set == nil })

	groups := make([]*group.Group, len(members))
	g.groupOf = make([]*group.Group, len(g.records))
	parallel.For(len(members), func(at int) {
		groups[at] = g.newGroup(members[at])
		for _, i := range members[at] {
			g.groupOf[i] = groups[at]
		}
	})
	return groups
}

// newGroup builds the group of one set: its typical record, its trap, and the reasons why its records were joined.
func (g *grouping) newGroup(members []int) *group.Group {
	made := &group.Group{}
	var prose []int
	for _, i := range members {
		r := g.records[i]
		made.Records = append(made.Records, r)
		made.Why.Quoted = made.Why.Quoted || g.linked[i]
		made.Why.User = made.Why.User || g.movedByUser[i]
		if isProse(r) {
			prose = append(prose, i)
		} else if made.Why.Signature == "" && r.Trap == "" {
			made.Why.Signature = r.Signature
		}
	}
	made.Typical = made.Records[0]
	if len(prose) > 0 {
		typical, words := g.space.Summary(prose)
		made.Typical = g.records[typical]
		made.Why.Words = words
	}
	if signed := g.commonestSignature(members); signed != nil && len(prose) > 0 {
		made.Why.Words, made.Why.Rule = nil, !signed.SkippedCheck()
		if signed.SkippedCheck() {
			made.Why.Skipped = signed.Signature
		}
	}
	if winner, found := g.trapOf(members); found {
		made.Trap = winner.match.Trap
		made.Subject = winner.match.Subject
		made.Named = winner.exact
		made.Why.Trap = winner.votes > 1
	}
	describeStanding(made)
	countOccurrences(made)
	return made
}
