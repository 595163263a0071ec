// Package linkage joins texts by average linkage: two sets join only if their members are similar on average. This
// stops a chain of similar pairs from joining unrelated texts.
package linkage

import (
	"container/heap"
	"slices"

	"jardim/cluster/internal/vector"
	"jardim/internal/base/sets"
)

// orderTolerance lets two sets join at once if their average is at least this fraction of the current edge's
// similarity. Joining in exact order would requeue every edge of a large group at each merge.
const orderTolerance = 0.95

// Linkage joins texts, and records the result in the sets given to New.
type Linkage struct {
	sets sets.Sets
	sums []setSum // by the root of each set
}

// New returns a Linkage. Each text that will be joined must still be alone in its set.
func New(joined sets.Sets, vectors []vector.Vector) *Linkage {
	sums := make([]setSum, len(vectors))
	for i, v := range vectors {
		sums[i] = setSum{size: 1, sum: v}
	}
	return &Linkage{sets: joined, sums: sums}
}

// Seed joins some texts regardless of their similarity. Call it before Join.
func (l *Linkage) Seed(texts []int) {
	for _, text := range texts {
		if a, b := l.sets.Find(texts[0]), l.sets.Find(text); a != b {
			l.merge(a, b)
		}
	}
}

// Settle is Seed for texts that a language model grouped. Join may add texts to a settled set, but never merges two
// settled sets.
func (l *Linkage) Settle(texts []int) {
	l.Seed(texts)
	l.sums[l.sets.Find(texts[0])].settled = true
}

// pairing identifies a pair of sets. It includes their total size, so it changes when either set grows.
type pairing struct{ a, b, size int }

// Join unites the sets at the ends of edges while their average similarity
// reaches the threshold. The edges must be sorted by strength, and are overwritten.
func (l *Linkage) Join(edges []vector.Edge, threshold float32) {
	queue := edgeQueue(edges) // sorted, so already a heap
	averages := map[pairing]float32{}
	for len(queue) > 0 {
		edge := heap.Pop(&queue).(vector.Edge) //nolint:errcheck // the queue holds nothing else
		a, b := l.sets.Find(edge.A), l.sets.Find(edge.B)
		if a == b || l.sums[a].settled && l.sums[b].settled {
			continue
		}
		pair := pairing{a: min(a, b), b: max(a, b), size: l.sums[a].size + l.sums[b].size}
		average, seen := averages[pair]
		if pair.size == 2 {
			average = edge.Similarity
		} else if !seen {
			average = averageSimilarity(&l.sums[a], &l.sums[b])
			averages[pair] = average
		}
		if average < threshold {
			continue
		}
		if average >= edge.Similarity*orderTolerance {
			l.merge(a, b)
		} else if !seen {
			heap.Push(&queue, vector.Edge{A: pair.a, B: pair.b, Similarity: average})
		}
	}
}

func (l *Linkage) merge(a, b int) {
	small, large := l.sums[a], l.sums[b]
	if small.size > large.size {
		small, large = large, small
	}
	large.add(small)
	l.sets.Union(a, b)
	l.sums[min(a, b)] = large
	l.sums[max(a, b)] = setSum{}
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

// setSum is the sum of the vectors of a set. The average similarity of two sets is the dot product of their sums
// divided by their sizes, so no pair of texts needs to be compared.
type setSum struct {
	size int
	sum  []vector.Entry      // for a set of one, this is the text's own vector and must not be changed
	at   map[vector.Term]int // the index of each term in sum; nil for a set of one

	settled bool
}

func (c *setSum) add(other setSum) {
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

// averageSimilarity needs at least one of the sets to have several texts. It loops over the terms of the smaller set
// and looks them up in the larger.
func averageSimilarity(small, large *setSum) float32 {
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
