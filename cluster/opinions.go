package cluster

import (
	"slices"

	"jardim/internal/model/group"
)

// setsFromModel returns the sets that the language model put together, with only the wanted records. A set is split
// where the user said that two groups are different.
func (g *grouping) setsFromModel(wanted func(i int) bool) (parts [][]int) {
	for _, ids := range g.Opinions.Parts {
		part := slices.DeleteFunc(g.positions(ids), func(i int) bool { return !wanted(i) })
		if len(part) > 0 {
			parts = append(parts, part)
		}
	}
	for _, decision := range g.Decisions {
		if decision.Action == group.Distinct {
			parts = splitApart(parts, g.positions(decision.Records), g.positions(decision.Others))
		}
	}
	return parts
}

// splitApart splits each part that has records of both lists. Those that are only in others form a new part.
func splitApart(parts [][]int, these, others []int) (all [][]int) {
	for _, part := range parts {
		hasThese := slices.ContainsFunc(part, func(i int) bool { return slices.Contains(these, i) })
		var staying, leaving []int
		for _, i := range part {
			if hasThese && slices.Contains(others, i) && !slices.Contains(these, i) {
				leaving = append(leaving, i)
			} else {
				staying = append(staying, i)
			}
		}
		all = append(all, staying)
		if leaving != nil {
			all = append(all, leaving)
		}
	}
	return all
}

// applyOpinions marks the groups that the language model joined. It gives each of the model's cards to the group that
// has more than half of the card's records.
func (g *grouping) applyOpinions() {
	for _, part := range g.modelSets {
		if len(part) > 1 && g.groupOf[part[0]] == g.groupOf[part[len(part)-1]] {
			g.groupOf[part[0]].Why.Model = true
		}
	}
	for at, card := range g.Opinions.Cards {
		holder, held := g.groupWithMost(card.Records)
		if held*2 > len(card.Records) && card.Title != "" {
			holder.Card = &g.Opinions.Cards[at]
		}
	}
}
