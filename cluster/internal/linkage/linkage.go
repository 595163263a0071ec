// Package linkage joins texts by average linkage: two sets join only if their
// members are alike on average, so that groups do not chain.
package linkage

import (
	"container/heap"
	"slices"

	"jardim/cluster/internal/vector"
	"jardim/internal/base/sets"
)

// nearlyItsTurn lets two sets join when their average is this close to the edge
// that brought them up. Waiting for their exact turn would requeue every edge of
// a large group at each merge.
const nearlyItsTurn = 0.95

// Linkage unites texts in the sets that it was given.
type Linkage struct {
	sets   sets.Sets
	clumps []clump // by the root of each set
}

// New starts from sets in which every text to be joined is still alone.
func New(joined sets.Sets, vectors []vector.Vector) *Linkage {
	clumps := make([]clump, len(vectors))
	for i, v := range vectors {
		clumps[i] = clump{size: 1, sum: v}
	}
	return &Linkage{sets: joined, clumps: clumps}
}

// Seed joins some texts, before Join, whatever their words.
func (l *Linkage) Seed(texts []int) {
	for _, text := range texts {
		if a, b := l.sets.Find(texts[0]), l.sets.Find(text); a != b {
			l.merge(a, b)
		}
	}
}

// Settle seeds some texts that someone has read. Join adds other texts to them, and never another settled set.
func (l *Linkage) Settle(texts []int) {
	l.Seed(texts)
	l.clumps[l.sets.Find(texts[0])].settled = true
}

// pairing is two sets at one moment: their size changes when either grows.
type pairing struct{ a, b, size int }

// Join unites the sets at the ends of edges while their average similarity
// reaches the threshold. The edges must be sorted by strength, and are overwritten.
func (l *Linkage) Join(edges []vector.Edge, threshold float32) {
	queue := edgeQueue(edges) // sorted, so already a heap
	judged := map[pairing]float32{}
	for len(queue) > 0 {
		edge := heap.Pop(&queue).(vector.Edge) //nolint:errcheck // the queue holds nothing else
		a, b := l.sets.Find(edge.A), l.sets.Find(edge.B)
		if a == b || l.clumps[a].settled && l.clumps[b].settled {
			continue
		}
		pair := pairing{a: min(a, b), b: max(a, b), size: l.clumps[a].size + l.clumps[b].size}
		average, seen := judged[pair]
		if pair.size == 2 {
			average = edge.Similarity
		} else if !seen {
			average = averageSimilarity(&l.clumps[a], &l.clumps[b])
			judged[pair] = average
		}
		if average < threshold {
			continue
		}
		if average >= edge.Similarity*nearlyItsTurn {
			l.merge(a, b)
		} else if !seen {
			heap.Push(&queue, vector.Edge{A: pair.a, B: pair.b, Similarity: average})
		}
	}
}

func (l *Linkage) merge(a, b int) {
	small, large := l.clumps[a], l.clumps[b]
	if small.size > large.size {
		small, large = large, small
	}
	large.absorb(small)
	l.sets.Union(a, b)
	l.clumps[min(a, b)] = large
	l.clumps[max(a, b)] = clump{}
}

// edgeQueue is a heap with the strongest edge on top.
type edgeQueue []vector.Edge

func (q edgeQueue) Len() int           { return len(q) }
func (q edgeQueue) Less(i, j int) bool { return vector.ByStrength(q[i], q[j]) < 0 }
func (q edgeQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }

func (q *edgeQueue) Push(edge any) {
	*q = append(*q, edge.(vector.Edge)) //nolint:errcheck // only edges are pushed
}

func (q *edgeQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// clump is a set of texts as the sum of their vectors. The average similarity
// of two sets is the product of their sums over their sizes, so no pair of
// texts is ever visited.
type clump struct {
	size int
	sum  []vector.Entry      // a lone text's own vector, which must not change
	at   map[vector.Term]int // position in sum, once the clump has grown

	settled bool
}

func (c *clump) absorb(other clump) {
	if c.at == nil {
		c.sum = slices.Clone(c.sum)
		c.at = map[vector.Term]int{}
		for at, e := range c.sum {
			c.at[e.Term] = at
		}
	}
	for _, e := range other.sum {
		if at, found := c.at[e.Term]; found {
			c.sum[at].Weight += e.Weight
		} else {
			c.at[e.Term] = len(c.sum)
			c.sum = append(c.sum, e)
		}
	}
	c.size += other.size
	c.settled = c.settled || other.settled
}

// averageSimilarity needs at least one of the clumps to have grown. It walks
// the smaller, and looks its terms up in the other.
func averageSimilarity(small, large *clump) float32 {
	if small.at != nil && (large.at == nil || len(small.sum) > len(large.sum)) {
		small, large = large, small
	}
	var product float32
	for _, e := range small.sum {
		if at, found := large.at[e.Term]; found {
			product += e.Weight * large.sum[at].Weight * e.Term.Sign()
		}
	}
	return product / float32(small.size) / float32(large.size)
}
