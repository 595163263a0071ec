package terms

import (
	"math"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"jardim/internal/base/text"
	"jardim/internal/knowledge"
)

// The score of a word in a text, by how it matches a word of the query.
const (
	sameWord    = 1
	sameStem    = 0.9
	sameConcept = 0.75
	nearWord    = 0.7 // one typo away, or it starts with the query's word
)

const mostQueryWords = 24

// Query holds the words to search for. It scores each distinct word of the texts only once, so it needs no index. It
// is not safe for concurrent use.
type Query struct {
	base   *knowledge.Base
	words  []queryWord
	scores map[string][]float64 // by a text's word, its score for each query word; nil if all are 0
}

type queryWord struct{ folded, stem, concept string }

// NewQuery splits a query into words, and drops those that the lexicon ignores.
func NewQuery(base *knowledge.Base, query string) *Query {
	q := &Query{base: base, scores: map[string][]float64{}}
	for _, folded := range text.Words(query) {
		word := queryWord{folded: folded, stem: stem(folded), concept: base.Concept(folded)}
		if word.concept != knowledge.Ignored && !slices.Contains(q.words, word) && len(q.words) < mostQueryWords {
			q.words = append(q.words, word)
		}
	}
	return q
}

// Hits holds a text's best score for each word of a query.
type Hits struct {
	scores []float64 // nil if no word matches
	Length int       // the number of words in the text
}

// In searches the passages of a text. It returns the hits of the whole text, and of each passage that matches.
func (q *Query) In(passages []string) (whole Hits, each []Hits) {
	for _, passage := range passages {
		hits := q.inPassage(passage)
		whole.add(hits)
		if hits.scores != nil {
			each = append(each, hits)
		}
	}
	return whole, each
}

func (q *Query) inPassage(passage string) (hits Hits) {
	for written := range strings.FieldsFuncSeq(passage, text.IsSeparator) {
		scores, known := q.scores[written]
		if !known {
			scores = q.score(text.Fold(written))
			q.scores[written] = scores
		}
		hits.add(Hits{scores: scores, Length: 1})
	}
	return hits
}

func (h *Hits) add(more Hits) {
	h.Length += more.Length
	if more.scores != nil && h.scores == nil {
		h.scores = make([]float64, len(more.scores))
	}
	for at, score := range more.scores {
		h.scores[at] = max(h.scores[at], score)
	}
}

func (q *Query) score(folded string) (scores []float64) {
	concept := q.base.Concept(folded)
	for at, word := range q.words {
		score := word.score(folded, concept)
		if score > 0 && scores == nil {
			scores = make([]float64, len(q.words))
		}
		if score > 0 {
			scores[at] = score
		}
	}
	return scores
}

func (w queryWord) score(folded, concept string) float64 {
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
	case strings.HasPrefix(folded, w.folded), oneTypoApart(folded, w.folded):
		return nearWord
	}
	return 0
}

// oneTypoApart reports whether two words differ by one added, missing or wrong letter, or by two swapped letters.
func oneTypoApart(a, b string) bool {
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

// Weights holds the importance of each word of a query. A word that exactly one text has weighs 1.
type Weights []float64

// Weights weights each word of the query by its rarity among all the texts.
func (q *Query) Weights(all []Hits) Weights {
	rarity := func(frequency float64) float64 { return math.Log1p(float64(len(all)) / max(frequency, 1)) }
	weights := make(Weights, len(q.words))
	for at, word := range q.words {
		frequency := 0.0
		for _, hits := range all {
			if hits.scores != nil {
				frequency += hits.scores[at]
			}
		}
		weights[at] = rarity(frequency) / rarity(1)
		if word.concept == knowledge.Weak || frequency == 0 { // a word that no text has is often a one-off path or name
			weights[at] *= weakWeight
		}
	}
	return weights
}

// Of is the weight of the words that a text has.
func (w Weights) Of(hits Hits) (weight float64) {
	for at, score := range hits.scores {
		weight += score * w[at]
	}
	return weight
}

// Share is the fraction of the query's total weight that a text has.
func (w Weights) Share(hits Hits) float64 {
	if hits.scores == nil {
		return 0
	}
	total := 0.0
	for _, weight := range w {
		total += weight
	}
	return w.Of(hits) / total
}
