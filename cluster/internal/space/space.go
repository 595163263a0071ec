// Package space turns texts into weighted vectors, so that the dot product of two vectors is the similarity of their
// texts. A text is identified by the index of its record.
package space

import (
	"cmp"
	"slices"

	"jardim/cluster/internal/terms"
	"jardim/cluster/internal/vector"
)

// Space holds a vector for each text, and nil for other records. A vector has the text's words first, then the trap
// that it mentions, then its runs of letters.
type Space struct {
	Vectors []vector.Vector
	terms   []terms.Info // the words
	traps   int
}

// Indexed is the number of word and trap terms. Only these are used to look for a text's neighbours.
func (s *Space) Indexed() int { return len(s.terms) + s.traps }

func (s *Space) words(text int) vector.Vector { return s.Vectors[text].Below(len(s.terms)) }

// Quotes reports whether a text contains most of an error's words, by weight.
func (s *Space) Quotes(prose, failure int) bool {
	const fewestWords, leastShare = 3, 0.7
	var whole, held float32
	words := 0
	for _, e := range s.words(failure) {
		if s.terms[e.Term].Shown == "" {
			continue
		}
		whole += e.Weight * e.Weight
		if s.Vectors[prose].Has(e.Term) {
			held += e.Weight * e.Weight
			words++
		}
	}
	return words >= fewestWords && held >= leastShare*whole
}

// Summary returns the member most similar to the others, and its words that most of the others share.
func (s *Space) Summary(members []int) (typical int, words []string) {
	if len(members) == 1 {
		return members[0], nil
	}
	sum := map[vector.Term]float32{}
	holders := map[vector.Term]int{}
	for _, i := range members {
		for _, e := range s.words(i) {
			sum[e.Term] += e.Weight
			holders[e.Term]++
		}
	}
	typical = s.central(members, sum)

	const mostWords = 5
	enoughHolders := max(2, len(members)/2)
	shared := slices.DeleteFunc(slices.Clone(s.words(typical)), func(e vector.Entry) bool {
		return holders[e.Term] < enoughHolders || s.terms[e.Term].Shown == ""
	})
	slices.SortStableFunc(shared, func(a, b vector.Entry) int { return cmp.Compare(sum[b.Term], sum[a.Term]) })
	for _, e := range shared[:min(len(shared), mostWords)] {
		words = append(words, s.terms[e.Term].Shown)
	}
	return typical, slices.Compact(words)
}

// central returns the member most like the rest, given the sum of all their vectors.
func (s *Space) central(members []int, sum map[vector.Term]float32) (central int) {
	const rounding = 1e-4 // the earlier text wins a tie
	best := float32(-1)
	for _, i := range members {
		var closeness float32
		for _, e := range s.words(i) {
			closeness += e.Weight * (sum[e.Term] - e.Weight)
		}
		if closeness > best+rounding {
			central, best = i, closeness
		}
	}
	return central
}
