package cluster

import (
	"cmp"
	"slices"

	"jardim/internal/base/parallel"
	"jardim/internal/model/group"
)

const (
	nearest = 12 // neighbours kept for each text
	// A common term is followed only to the texts near in time, which keeps the work linear.
	postingWindow = 96
	maxMaybe      = 3
	minMaybe      = 0.04
)

// edge joins two records, a < b.
type edge struct {
	a, b       int
	similarity float32
}

type posting struct {
	text   int32
	weight float32
}

// nearestEdges finds each text's closest others through an inverted index.
func (s *space) nearestEdges(texts []int) []edge {
	index := make([][]posting, len(s.terms))
	for _, i := range texts {
		for _, t := range s.vectors[i] {
			index[t.term] = append(index[t.term], posting{int32(i), t.weight})
		}
	}
	found := make([][]edge, len(texts))
	parallel.Each(len(texts), stride, func() func(int) {
		scores := make([]float32, len(s.vectors))
		var touched []int32
		return func(at int) {
			i := texts[at]
			touched = touched[:0]
			for _, t := range s.vectors[i] {
				postings := index[t.term]
				if len(postings) > postingWindow {
					own, _ := slices.BinarySearchFunc(postings, int32(i), func(p posting, i int32) int { return int(p.text - i) })
					from := max(0, min(own-postingWindow/2, len(postings)-postingWindow))
					postings = postings[from : from+postingWindow]
				}
				for _, p := range postings {
					if scores[p.text] == 0 {
						touched = append(touched, p.text)
					}
					scores[p.text] += t.weight * p.weight
				}
			}
			found[at] = s.best(i, touched, scores)
		}
	})
	edges := slices.Concat(found...)
	slices.SortFunc(edges, byStrength)
	return slices.Compact(edges)
}

// best keeps the highest scores, makes them exact, and clears scores for the next text.
func (s *space) best(i int, touched []int32, scores []float32) []edge {
	top := make([]edge, 0, nearest+1)
	for _, other := range touched {
		score := scores[other]
		scores[other] = 0
		if int(other) == i || score < minMaybe/2 || len(top) == nearest && score <= top[nearest-1].similarity {
			continue
		}
		at := len(top)
		for at > 0 && top[at-1].similarity < score {
			at--
		}
		top = slices.Insert(top, at, edge{min(i, int(other)), max(i, int(other)), score})
		top = top[:min(len(top), nearest)]
	}
	for at, e := range top {
		top[at].similarity = dot(s.vectors[e.a], s.vectors[e.b])
	}
	return top
}

func byStrength(x, y edge) int {
	if x.similarity != y.similarity {
		return cmp.Compare(y.similarity, x.similarity)
	}
	return cmp.Or(x.a-y.a, x.b-y.b)
}

// findNeighbours gives each group the groups that hold its members' closest texts.
func (g *grouping) findNeighbours(of []*group.Group) {
	apart := map[[2]*group.Group]bool{}
	for _, decision := range g.Decisions {
		if decision.Action == group.Split || decision.Action == group.Distinct {
			a, b := g.holder(decision.Records, of), g.holder(decision.Others, of)
			apart[[2]*group.Group{a, b}], apart[[2]*group.Group{b, a}] = true, true
		}
	}
	for _, e := range g.edges {
		if e.similarity < minMaybe {
			break
		}
		for _, pair := range [...][2]*group.Group{{of[e.a], of[e.b]}, {of[e.b], of[e.a]}} {
			from, to := pair[0], pair[1]
			if from != to && len(from.Maybe) < maxMaybe && !apart[pair] && !slices.ContainsFunc(from.Maybe, func(n group.Neighbour) bool { return n.Group == to }) {
				from.Maybe = append(from.Maybe, group.Neighbour{Group: to, Similarity: float64(e.similarity)})
			}
		}
	}
}
