package cluster

import (
	"slices"

	"jardim/internal/model/group"
)

const (
	maxNeighbours          = 3    // neighbours of each group
	minNeighbourSimilarity = 0.04 // less similar groups are not suggested
)

// findNeighbours lists, for each group, the other groups with the most similar texts. The user may want to join them.
func (g *grouping) findNeighbours() {
	apart := g.keptApart()
	for _, e := range g.edges {
		if e.Similarity < minNeighbourSimilarity {
			break
		}
		a, b := g.groupOf[e.A], g.groupOf[e.B]
		if a != b && !apart[groupPair{a, b}] {
			addNeighbour(a, b, e.Similarity)
			addNeighbour(b, a, e.Similarity)
		}
	}
}

func addNeighbour(to, neighbour *group.Group, similarity float32) {
	listed := func(n group.Neighbour) bool { return n.Group == neighbour }
	if len(to.Maybe) < maxNeighbours && !slices.ContainsFunc(to.Maybe, listed) {
		to.Maybe = append(to.Maybe, group.Neighbour{Group: neighbour, Similarity: float64(similarity)})
	}
}

type groupPair [2]*group.Group

// keptApart returns the pairs, in both orders, that the user said are different mistakes.
func (g *grouping) keptApart() map[groupPair]bool {
	apart := map[groupPair]bool{}
	for _, decision := range g.Decisions {
		if decision.Action == group.Split || decision.Action == group.Distinct {
			a, _ := g.groupWithMost(decision.Records)
			b, _ := g.groupWithMost(decision.Others)
			apart[groupPair{a, b}] = true
			apart[groupPair{b, a}] = true
		}
	}
	return apart
}
