package cluster

import (
	"slices"

	"jardim/internal/model/group"
)

const (
	maxMaybe = 3    // neighbours of each group
	minMaybe = 0.04 // the least similarity worth asking about
)

// findNeighbours gives each group the groups that hold its members' closest texts.
func (g *grouping) findNeighbours() {
	apart := g.keptApart()
	for _, e := range g.edges {
		if e.Similarity < minMaybe {
			break
		}
		a, b := g.groupOf[e.A], g.groupOf[e.B]
		if a != b && !apart[groupPair{a, b}] {
			suggest(a, b, e.Similarity)
			suggest(b, a, e.Similarity)
		}
	}
}

func suggest(to, neighbour *group.Group, similarity float32) {
	listed := func(n group.Neighbour) bool { return n.Group == neighbour }
	if len(to.Maybe) < maxMaybe && !slices.ContainsFunc(to.Maybe, listed) {
		to.Maybe = append(to.Maybe, group.Neighbour{Group: neighbour, Similarity: float64(similarity)})
	}
}

type groupPair [2]*group.Group

// keptApart returns the pairs, in both orders, that the user said are different mistakes.
func (g *grouping) keptApart() map[groupPair]bool {
	apart := map[groupPair]bool{}
	for _, decision := range g.Decisions {
		if decision.Action == group.Split || decision.Action == group.Distinct {
			a, _ := g.holder(decision.Records)
			b, _ := g.holder(decision.Others)
			apart[groupPair{a, b}] = true
			apart[groupPair{b, a}] = true
		}
	}
	return apart
}
