package cluster

import (
	"slices"

	"jardim/internal/model/group"
)

// modelsParts returns the texts that the model put together, divided where the user told two groups apart.
func (g *grouping) modelsParts() (parts [][]int) {
	for _, ids := range g.Opinions.Parts {
		part := slices.DeleteFunc(g.positions(ids), func(i int) bool { return !g.joinsByWords(i) })
		if len(part) > 0 {
			parts = append(parts, part)
		}
	}
	for _, decision := range g.Decisions {
		if decision.Action == group.Distinct {
			parts = divided(parts, g.positions(decision.Records), g.positions(decision.Others))
		}
	}
	return parts
}

// divided takes the others out of any part that has one of these too.
func divided(parts [][]int, these, others []int) (all [][]int) {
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

// applyOpinions says which groups the model joined, and gives a card to the group with most of what it was about.
func (g *grouping) applyOpinions() {
	for _, part := range g.parts {
		if len(part) > 1 && g.groupOf[part[0]] == g.groupOf[part[len(part)-1]] {
			g.groupOf[part[0]].Why.Model = true
		}
	}
	for at, card := range g.Opinions.Cards {
		holder, held := g.holder(card.Records)
		if held*2 > len(card.Records) {
			holder.Card = &g.Opinions.Cards[at]
		}
	}
}
