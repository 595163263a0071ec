// Package vector is the sparse vector in which texts are compared.
package vector

import (
	"math"
	"slices"
)

// Term is a feature of a text: a stem, a concept, a piece of code, a pair, a trap or a run of letters.
type Term int32

// Against is the only term that makes two texts less similar when both have it.
const Against Term = 1 << 30

// Sign is -1 for Against and 1 for any other term.
func (t Term) Sign() float32 {
	if t == Against {
		return -1
	}
	return 1
}

// Entry is a term in one text.
type Entry struct {
	Term   Term
	Weight float32
}

// Vector holds each of a text's terms once, in order.
type Vector []Entry

// Of sorts entries in place and returns them as a vector. A repeated term keeps its highest weight.
func Of(entries []Entry) Vector { return WithRepeatBonus(entries, 0) }

// WithRepeatBonus is like Of, but a repeated term's weight grows by bonus times the logarithm of its count.
func WithRepeatBonus(entries []Entry, bonus float64) Vector {
	slices.SortFunc(entries, func(a, b Entry) int { return int(a.Term - b.Term) })
	kept := entries[:0]
	for at := 0; at < len(entries); {
		e, first := entries[at], at
		for ; at < len(entries) && entries[at].Term == e.Term; at++ {
			e.Weight = max(e.Weight, entries[at].Weight)
		}
		if mentions := at - first; mentions > 1 && bonus > 0 {
			e.Weight *= float32(1 + bonus*math.Log(float64(mentions)))
		}
		kept = append(kept, e)
	}
	return slices.Clone(kept)
}

// Below returns the entries whose terms are under a limit.
func (v Vector) Below(limit int) Vector {
	end, _ := slices.BinarySearchFunc(v, limit, func(e Entry, limit int) int { return int(e.Term) - limit })
	return v[:end]
}

// Has reports whether the vector holds a term.
func (v Vector) Has(term Term) bool {
	_, found := slices.BinarySearchFunc(v, term, func(e Entry, term Term) int { return int(e.Term - term) })
	return found
}

// Dot is the similarity of two texts.
func Dot(a, b Vector) (sum float32) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		x, y := a[i].Term, b[j].Term
		if x == y {
			sum += a[i].Weight * b[j].Weight * x.Sign()
		}
		// This avoids a branch, which the processor would often mispredict.
		i, j = i+oneIf(x <= y), j+oneIf(y <= x)
	}
	return sum
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
