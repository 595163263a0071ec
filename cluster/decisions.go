package cluster

import (
	"slices"

	"jardim/internal/base/sets"
	"jardim/internal/model/group"
)

// positions skips the records that are no longer there.
func (g *grouping) positions(ids []string) []int {
	var found []int
	for _, id := range ids {
		if i, present := g.byID[id]; present {
			found = append(found, i)
		}
	}
	return found
}

// judgedAsOne returns the records of each group that the user ignored or resolved, as far as they were still one in
// the last run. They stay together whatever the measure says of them now, or a part would come back as news.
func (g *grouping) judgedAsOne() (wholes [][]int) {
	for _, decision := range g.Decisions {
		if decision.Action != group.Ignore && decision.Action != group.Resolve {
			continue
		}
		at := map[string]int{} // in wholes, by the id that the records had
		for _, i := range g.positions(decision.Records) {
			id, known := g.Identities.OfRecord[g.records[i].ID]
			if !known {
				continue
			}
			if _, begun := at[id]; !begun {
				at[id] = len(wholes)
				wholes = append(wholes, nil)
			}
			wholes[at[id]] = append(wholes[at[id]], i)
		}
	}
	return wholes
}

// applyMoves makes the user's joins and splits, in the order they were decided.
func (g *grouping) applyMoves() {
	for _, whole := range g.judgedAsOne() { // also its errors, which joining texts left out
		for _, i := range whole {
			g.sets.Union(whole[0], i)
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
			g.decided[i] = true
		}
	}
}

// detach takes records out of their sets, and leaves the rest together.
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

// holder returns the group that has most of these records, or nil, and how many of them it has.
func (g *grouping) holder(ids []string) (best *group.Group, held int) {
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
		holder, _ := g.holder(decision.Records)
		if holder == nil {
			continue
		}
		switch decision.Action {
		case group.Ignore:
			holder.Ignored = true
		case group.Resolve:
			holder.Ignored = false
			holder.Resolved, holder.Snooze = &g.Decisions[i], nil
		case group.Snooze:
			holder.Ignored, holder.Snooze = false, &g.Decisions[i]
		}
	}
}
