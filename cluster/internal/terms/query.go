package terms

import (
	"math"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"jardim/internal/base/text"
	"jardim/internal/knowledge"
)

// How much a word of a text counts for one of a query.
const (
	sameWord    = 1
	sameStem    = 0.9
	sameConcept = 0.75
	nearWord    = 0.7 // a typo, or a word's beginning
)

const mostQueryWords = 24

// Query is the words that are searched for. It judges each distinct word of the texts once, and so needs no index.
// It serves one goroutine.
type Query struct {
	base   *knowledge.Base
	words  []queryWord
	judged map[string][]float64 // by a word as it is written; nil if it is like none
}

type queryWord struct{ folded, stem, concept string }

// NewQuery leaves out the words that say nothing.
func NewQuery(base *knowledge.Base, query string) *Query {
	q := &Query{base: base, judged: map[string][]float64{}}
	for _, folded := range text.Words(query) {
		word := queryWord{folded: folded, stem: stem(folded), concept: base.Concept(folded)}
		if word.concept != knowledge.Ignored && !slices.Contains(q.words, word) && len(q.words) < mostQueryWords {
			q.words = append(q.words, word)
		}
	}
	return q
}

// Hits is how well a text has each word of a query.
type Hits struct {
	of     []float64 // nil if it has none
	Length int       // the text's, in words
}

// In searches a text. It returns the hits of the whole, and of each of its passages that has any.
func (q *Query) In(passages []string) (whole Hits, each []Hits) {
	for _, passage := range passages {
		hits := q.inPassage(passage)
		whole.add(hits)
		if hits.of != nil {
			each = append(each, hits)
		}
	}
	return whole, each
}

func (q *Query) inPassage(passage string) (hits Hits) {
	for written := range strings.FieldsFuncSeq(passage, text.IsSeparator) {
		likeness, known := q.judged[written]
		if !known {
			likeness = q.judge(text.Fold(written))
			q.judged[written] = likeness
		}
		hits.add(Hits{of: likeness, Length: 1})
	}
	return hits
}

func (h *Hits) add(more Hits) {
	h.Length += more.Length
	if more.of != nil && h.of == nil {
		h.of = make([]float64, len(more.of))
	}
	for at, like := range more.of {
		h.of[at] = max(h.of[at], like)
	}
}

func (q *Query) judge(folded string) (likeness []float64) {
	concept := q.base.Concept(folded)
	for at, word := range q.words {
		like := word.likeness(folded, concept)
		if like > 0 && likeness == nil {
			likeness = make([]float64, len(q.words))
		}
		if like > 0 {
			likeness[at] = like
		}
	}
	return likeness
}

func (w queryWord) likeness(folded, concept string) float64 {
	const shortestNear = 5
	switch {
	case folded == w.folded:
		return sameWord
	case strings.HasPrefix(folded, w.stem[:min(len(w.stem), shortestStem)]) && stem(folded) == w.stem:
		return sameStem
	case concept != "" && concept != knowledge.Weak && concept == w.concept:
		return sameConcept
	case len(w.folded) < shortestNear || strings.ContainsAny(w.folded, digits):
		return 0
	case strings.HasPrefix(folded, w.folded), oneSlipApart(folded, w.folded):
		return nearWord
	}
	return 0
}

// oneSlipApart is true of a letter too many, too few or wrong, and of two that changed places.
func oneSlipApart(a, b string) bool {
	if a == "" || len(a) > len(b)+1 || len(b) > len(a)+1 || a[0] != b[0] && a[len(a)-1] != b[len(b)-1] {
		return false
	}
	for at := 0; len(a) == len(b) && at+1 < len(a); at++ {
		if a[at] != b[at] && a[at] == b[at+1] && a[at+1] == b[at] {
			return a[:at] == b[:at] && a[at+2:] == b[at+2:]
		}
	}
	return levenshtein.ComputeDistance(a, b) == 1
}

// Weights is how much each word of a query tells. One that a single text has weighs 1.
type Weights []float64

// Weights goes by how few of the texts have each word.
func (q *Query) Weights(all []Hits) Weights {
	rarity := func(holders float64) float64 { return math.Log1p(float64(len(all)) / max(holders, 1)) }
	weights := make(Weights, len(q.words))
	for at, word := range q.words {
		holders := 0.0
		for _, hits := range all {
			if hits.of != nil {
				holders += hits.of[at]
			}
		}
		weights[at] = rarity(holders) / rarity(1)
		if word.concept == knowledge.Weak || holders == 0 { // what no text has is often a path or a name of the day
			weights[at] *= weakWeight
		}
	}
	return weights
}

// Of is the weight of the words that a text has.
func (w Weights) Of(hits Hits) (weight float64) {
	for at, like := range hits.of {
		weight += like * w[at]
	}
	return weight
}

// Share is the part of the whole query's weight that a text has.
func (w Weights) Share(hits Hits) float64 {
	if hits.of == nil {
		return 0
	}
	total := 0.0
	for _, weight := range w {
		total += weight
	}
	return w.Of(hits) / total
}
