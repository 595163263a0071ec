package cluster

import (
	"slices"

	"jardim/internal/base/sets"
	"jardim/internal/model/group"
)

func (g *grouping) positions(ids []string) []int {
	var found []int
	for _, id := range ids {
		if i, present := g.byID[id]; present {
			found = append(found, i)
		}
	}
	return found
}

// applyMoves makes the user's joins and splits, in the order they were decided.
func (g *grouping) applyMoves() {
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
		if earlier, seen := first[g.sets.Find(i)]; seen {
			rebuilt.Union(earlier, i)
		} else {
			first[g.sets.Find(i)] = i
		}
	}
	g.sets = rebuilt
}

// holder returns the group that has most of these records, or nil.
func (g *grouping) holder(ids []string, of []*group.Group) *group.Group {
	var best *group.Group
	votes := map[*group.Group]int{}
	for _, i := range g.positions(ids) {
		if votes[of[i]]++; votes[of[i]] > votes[best] {
			best = of[i]
		}
	}
	return best
}

func (g *grouping) applyVerdicts(of []*group.Group) {
	for i, decision := range g.Decisions {
		switch holder := g.holder(decision.Records, of); {
		case holder == nil:
		case decision.Action == group.Ignore:
			holder.Ignored = true
		case decision.Action == group.Resolve:
			holder.Ignored, holder.Resolved = false, &g.Decisions[i]
		}
	}
}
