package cluster

import (
	"cmp"
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// joinStanding joins each standing rule with what the language model says is the same: other rules, lessons,
// corrections, and the breaches of an instruction line. No set joins two rules, so that each keeps its own group.
func (g *grouping) joinStanding() {
	isStanding := func(i int) bool { return g.records[i].Kind == record.Standing }
	hasRule := map[int]bool{} // by the root of a set
	restated := map[*record.Instruction]int{}
	for i, r := range g.records {
		if isStanding(i) {
			hasRule[g.sets.Find(i)] = true
			restated[r.Broke] = i
		}
	}
	if len(hasRule) == 0 {
		return
	}
	join := func(rule, other int) {
		if isStanding(other) || !hasRule[g.sets.Find(other)] {
			g.sets.Union(rule, other)
			hasRule[g.sets.Find(rule)] = true
		}
	}
	for _, part := range g.setsFromModel(func(i int) bool { return isStanding(i) || g.usesSimilarity(i) }) {
		if at := slices.IndexFunc(part, isStanding); at >= 0 {
			for _, i := range part {
				join(part[at], i)
			}
		}
	}
	for i, r := range g.records {
		if rule, found := restated[r.Broke]; found && r.Broke != nil && !isStanding(i) {
			join(rule, i)
		}
	}
}

// describeStanding counts the sessions in which a group's rule was said. Its typical record becomes the shortest
// message of the wording that was found most often.
func describeStanding(g *group.Group) {
	said := g.Of(record.Standing)
	if len(said) == 0 {
		return
	}
	sessions, uses := map[string]bool{}, map[string]int{}
	for _, r := range said {
		sessions[r.Session] = true
		uses[r.Signature]++
	}
	g.Said = len(sessions)
	g.Typical = slices.MinFunc(said, func(a, b *record.Record) int {
		return cmp.Or(uses[b.Signature]-uses[a.Signature], len(a.Problem)-len(b.Problem))
	})
	g.Why = group.Reason{Model: true, User: g.Why.User}
	g.Trap, g.Subject, g.Named = nil, "", false
}
