package cluster

import (
	"slices"

	"jardim/internal/base/sets"
	"jardim/internal/model/group"
)

// positions returns the indexes of the records with these ids. Unknown ids are skipped.
func (g *grouping) positions(ids []string) []int {
	var found []int
	for _, id := range ids {
		if i, present := g.byID[id]; present {
			found = append(found, i)
		}
	}
	return found
}

// closedSets returns the records of each group that the user ignored or resolved, split by the group that they were
// in on the last run. Each set stays together whatever its similarity is now. Otherwise a part of it would be
// reported as a new mistake.
func (g *grouping) closedSets() (closed [][]int) {
	for _, decision := range g.Decisions {
		if decision.Action != group.Ignore && decision.Action != group.Resolve {
			continue
		}
		at := map[string]int{} // the index of each set, by its group id on the last run
		for _, i := range g.positions(decision.Records) {
			id, known := g.Identities.OfRecord[g.records[i].ID]
			if !known || g.records[i].StandingRule() != "" { // a rule's messages stay together by themselves
				continue
			}
			if _, exists := at[id]; !exists {
				at[id] = len(closed)
				closed = append(closed, nil)
			}
			closed[at[id]] = append(closed[at[id]], i)
		}
	}
	return closed
}

// applyJoinsAndSplits applies the user's joins and splits in the order they were made.
func (g *grouping) applyJoinsAndSplits() {
	for _, closed := range g.closedSets() { // joinTexts joined only the texts of these sets, not their errors
		for _, i := range closed {
			g.sets.Union(closed[0], i)
		}
	}
	for _, decision := range g.Decisions {
		moved := g.positions(decision.Records)
		switch decision.Action {
		case group.Split:
			g.detach(moved)
		case group.Join:
			moved = append(moved, g.positions(decision.Others)...)
		default:
			continue
		}
		for _, i := range moved {
			g.sets.Union(moved[0], i)
			g.movedByUser[i] = true
		}
	}
}

// detach removes records from their sets. The other members of each set stay together.
func (g *grouping) detach(moved []int) {
	rebuilt := sets.New(len(g.sets))
	first := map[int]int{}
	for i := range g.sets {
		if slices.Contains(moved, i) {
			continue
		}
		root := g.sets.Find(i)
		if earlier, seen := first[root]; seen {
			rebuilt.Union(earlier, i)
		} else {
			first[root] = i
		}
	}
	g.sets = rebuilt
}

// groupWithMost returns the group that has most of these records, or nil, and how many of them it has.
func (g *grouping) groupWithMost(ids []string) (best *group.Group, held int) {
	votes := map[*group.Group]int{}
	for _, i := range g.positions(ids) {
		candidate := g.groupOf[i]
		votes[candidate]++
		if votes[candidate] > votes[best] {
			best = candidate
		}
	}
	return best, votes[best]
}

// applyVerdicts marks the groups that the user ignored, resolved or snoozed.
func (g *grouping) applyVerdicts() {
	for i, decision := range g.Decisions {
		target, _ := g.groupWithMost(decision.Records)
		if target == nil {
			continue
		}
		switch decision.Action {
		case group.Ignore:
			target.Ignored = true
		case group.Resolve:
			target.Ignored = false
			target.Resolved, target.Snooze = &g.Decisions[i], nil
		case group.Snooze:
			target.Ignored, target.Snooze = false, &g.Decisions[i]
		}
	}
}
