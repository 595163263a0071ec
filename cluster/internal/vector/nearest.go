package vector

import (
	"cmp"
	"slices"

	"jardim/internal/base/parallel"
)

const (
	maxNeighbours = 12 // neighbours of each text
	// For a common term, a text is compared only with this many texts nearest in time. That keeps the work linear.
	postingWindow = 96
	minScore      = 0.02
	stride        = 64 // texts that a goroutine takes at a time
)

// Edge joins two texts, A < B.
type Edge struct {
	A, B       int
	Similarity float32
}

// ByStrength orders edges, the strongest first, and leaves no ties.
func ByStrength(x, y Edge) int {
	if x.Similarity != y.Similarity {
		return cmp.Compare(y.Similarity, x.Similarity)
	}
	return cmp.Or(x.A-y.A, x.B-y.B)
}

// Nearest returns the edges from each text to its most similar texts, strongest first. texts holds ascending indexes
// into vectors. Neighbours are found by the terms below indexed, and their similarity is then computed from all
// terms.
func Nearest(vectors []Vector, texts []int, indexed int) []Edge {
	index := make([][]posting, indexed)
	for _, i := range texts {
		for _, e := range vectors[i].Below(indexed) {
			index[e.Term] = append(index[e.Term], posting{text: int32(i), weight: e.Weight})
		}
	}
	found := make([][]Edge, len(texts))
	parallel.Each(len(texts), stride, func() func(int) {
		s := search{vectors: vectors, index: index, scores: make([]float32, len(vectors))}
		return func(at int) {
			s.score(texts[at])
			found[at] = s.takeBest(texts[at])
		}
	})
	edges := slices.Concat(found...)
	slices.SortFunc(edges, ByStrength)
	return slices.Compact(edges)
}

// posting is a text that has some term.
type posting struct {
	text   int32
	weight float32
}

// search is one goroutine's working memory, reused for each text.
type search struct {
	vectors []Vector
	index   [][]posting // by term
	scores  []float32   // by text
	touched []int32     // the texts that have a score
}

// score estimates how alike a text is to each one that shares a term with it.
func (s *search) score(text int) {
	scores, touched := s.scores, s.touched[:0]
	for _, e := range s.vectors[text].Below(len(s.index)) {
		for _, p := range around(s.index[e.Term], int32(text)) {
			if scores[p.text] == 0 {
				touched = append(touched, p.text)
			}
			scores[p.text] += e.Weight * p.weight
		}
	}
	s.touched = touched
}

// around returns the window of postings that has text in its middle.
func around(postings []posting, text int32) []posting {
	if len(postings) <= postingWindow {
		return postings
	}
	own, _ := slices.BinarySearchFunc(postings, text, func(p posting, text int32) int { return int(p.text - text) })
	from := max(0, min(own-postingWindow/2, len(postings)-postingWindow))
	return postings[from : from+postingWindow]
}

// takeBest returns edges to the texts with the highest scores, with their exact similarity. It clears the scores for
// the next text.
func (s *search) takeBest(text int) []Edge {
	top := make([]Edge, 0, maxNeighbours+1)
	for _, touched := range s.touched {
		other := int(touched)
		score := s.scores[other]
		s.scores[other] = 0
		outranked := len(top) == maxNeighbours && score <= top[maxNeighbours-1].Similarity
		if other == text || score < minScore || outranked {
			continue
		}
		at := len(top)
		for at > 0 && top[at-1].Similarity < score {
			at--
		}
		top = slices.Insert(top, at, Edge{A: min(text, other), B: max(text, other), Similarity: score})
		top = top[:min(len(top), maxNeighbours)]
	}
	for at, e := range top {
		top[at].Similarity = Dot(s.vectors[e.A], s.vectors[e.B])
	}
	return top
}
