package cluster

import (
	"cmp"
	"slices"

	"jardim/internal/base/parallel"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
)

// collect makes a group of each set, in the order of their oldest records.
func (g *grouping) collect() []*group.Group {
	members := make([][]int, len(g.records))
	for i := range g.records {
		root := g.sets.Find(i) // its oldest member
		members[root] = append(members[root], i)
	}
	members = slices.DeleteFunc(members, func(set []int) bool { return set == nil })

	groups := make([]*group.Group, len(members))
	g.groupOf = make([]*group.Group, len(g.records))
	build := func(at int) {
		groups[at] = g.newGroup(members[at])
		for _, i := range members[at] {
			g.groupOf[i] = groups[at]
		}
	}
	parallel.Each(len(members), stride, func() func(int) { return build })
	return groups
}

// newGroup describes a set: its typical record, its trap, and why it holds together.
func (g *grouping) newGroup(members []int) *group.Group {
	made := &group.Group{}
	var prose []int
	for _, i := range members {
		r := g.records[i]
		made.Records = append(made.Records, r)
		made.Why.Quoted = made.Why.Quoted || g.quoted[i]
		made.Why.User = made.Why.User || g.decided[i]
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
	if winner, found := g.trapVotes(members).winner(len(members)); found {
		made.Trap = winner.match.Trap
		made.Subject = winner.match.Subject
		made.Named = winner.exact
		made.Why.Trap = winner.votes > 1
	}
	countOccurrences(made)
	return made
}

// tally is how many of a group's records speak of one trap.
type tally struct {
	match knowledge.Match
	votes int
	exact bool // for some record it is the mistake itself, not a mention or a family
}

type tallies []tally

func (g *grouping) trapVotes(members []int) tallies {
	var all tallies
	for _, i := range members {
		r := g.records[i]
		if trap := g.Knowledge.Trap(r.Trap); trap != nil {
			all = all.add(knowledge.Match{Trap: trap, Subject: r.Subject}, true)
		}
		for at, match := range g.traps[i] {
			all = all.add(match, at == 0 && !match.Trap.Broad)
		}
	}
	return all
}

func (all tallies) add(match knowledge.Match, exact bool) tallies {
	at := slices.IndexFunc(all, func(t tally) bool { return t.match == match })
	if at < 0 {
		return append(all, tally{match: match, votes: 1, exact: exact})
	}
	all[at].votes++
	all[at].exact = all[at].exact || exact
	return all
}

// winner is an exact trap of half the members, or else any trap of two thirds of them.
func (all tallies) winner(members int) (tally, bool) {
	slices.SortStableFunc(all, func(a, b tally) int { return cmp.Compare(b.votes, a.votes) })
	for _, t := range all {
		if t.exact && t.votes*2 >= members {
			return t, true
		}
	}
	for _, t := range all {
		if t.votes*3 >= members*2 && t.match.Complete() {
			return t, true
		}
	}
	return tally{}, false
}
