package cluster

import (
	"container/heap"
	"slices"

	"jardim/internal/base/sets"
	"jardim/internal/model/record"
)

// texts returns the records that have a vector: lessons, corrections, and one
// error of each signature, to be found by the lessons that quote it.
func (g *grouping) texts() (texts []int) {
	for i, r := range g.records {
		if isProse(r) || r.Kind == record.Error && (r.Class == record.Habit || r.Class == record.Unclear) && g.sets.Find(i) == i {
			texts = append(texts, i)
		}
	}
	return texts
}

// joinTexts joins lessons and corrections: first those of one specific trap,
// then by average linkage, so that groups do not chain.
func (g *grouping) joinTexts(texts []int) {
	g.edges = g.space.nearestEdges(texts)

	l := linkage{sets: g.sets, clumps: make([]clump, len(g.records))}
	first := map[string]int{}
	for _, i := range texts {
		l.clumps[i] = clump{size: 1, vector: g.space.vectors[i]}
		if len(g.traps[i]) == 0 || g.traps[i][0].Trap.Broad {
			continue
		}
		l.clumps[i].trapped = true
		if earlier, seen := first[g.traps[i][0].Key()]; seen {
			l.merge(l.sets.Find(earlier), i)
		} else {
			first[g.traps[i][0].Key()] = i
		}
	}
	threshold := float32(g.Threshold)
	l.queue = slices.DeleteFunc(slices.Clone(g.edges), func(e edge) bool {
		return e.similarity < threshold || !isProse(g.records[e.a]) || !isProse(g.records[e.b])
	})
	l.run(threshold)
}

// clump is a set of texts as the sum of their vectors. The average similarity
// of two sets is the product of their sums over their sizes, so no pair of
// texts is ever visited.
type clump struct {
	size    int
	vector  []weighted
	at      map[term]int // position in vector, once the clump has grown
	trapped bool
}

type linkage struct {
	sets   sets.Sets
	clumps []clump
	queue  edgeQueue
}

func (l *linkage) run(threshold float32) {
	type state struct{ a, b, size int }
	judged := map[state]float32{}
	for len(l.queue) > 0 { // sorted, so already a heap
		e := heap.Pop(&l.queue).(edge) //nolint:errcheck // the queue holds nothing else
		a, b := l.sets.Find(e.a), l.sets.Find(e.b)
		if a == b || l.clumps[a].trapped && l.clumps[b].trapped {
			continue
		}
		now := state{min(a, b), max(a, b), l.clumps[a].size + l.clumps[b].size}
		average, known := judged[now]
		if now.size == 2 {
			average = e.similarity
		} else if !known {
			average = l.average(a, b)
			judged[now] = average
		}
		switch {
		case average < threshold:
		// Waiting for its exact turn would requeue every edge of a large group at each merge.
		case average >= e.similarity*0.95:
			l.merge(a, b)
		case !known:
			heap.Push(&l.queue, edge{now.a, now.b, average})
		}
	}
}

func (l *linkage) average(a, b int) float32 {
	small, large := &l.clumps[a], &l.clumps[b]
	if small.at != nil && (large.at == nil || len(small.vector) > len(large.vector)) {
		small, large = large, small
	}
	var sum float32
	for _, t := range small.vector {
		if at, found := large.at[t.term]; found {
			sum += t.weight * large.vector[at].weight
		}
	}
	return sum / float32(small.size) / float32(large.size)
}

func (l *linkage) merge(a, b int) {
	small, large := l.clumps[a], l.clumps[b]
	if small.size > large.size {
		small, large = large, small
	}
	if large.at == nil {
		large.vector, large.at = slices.Clone(large.vector), map[term]int{}
		for at, t := range large.vector {
			large.at[t.term] = at
		}
	}
	for _, t := range small.vector {
		if at, found := large.at[t.term]; found {
			large.vector[at].weight += t.weight
		} else {
			large.at[t.term], large.vector = len(large.vector), append(large.vector, t)
		}
	}
	large.size, large.trapped = large.size+small.size, large.trapped || small.trapped
	l.sets.Union(a, b)
	l.clumps[min(a, b)], l.clumps[max(a, b)] = large, clump{}
}

// edgeQueue is a heap with the strongest edge on top.
type edgeQueue []edge

func (q edgeQueue) Len() int           { return len(q) }
func (q edgeQueue) Less(i, j int) bool { return byStrength(q[i], q[j]) < 0 }
func (q edgeQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *edgeQueue) Push(e any)        { *q = append(*q, e.(edge)) } //nolint:errcheck // only edges are pushed

func (q *edgeQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
