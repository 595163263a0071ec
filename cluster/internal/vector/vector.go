// Package vector is the sparse vector in which texts are compared.
package vector

import "slices"

// Term is a feature of a text: a stem, a concept, a piece of code, a pair or a trap.
type Term int32

// Entry is a term in one text.
type Entry struct {
	Term   Term
	Weight float32
}

// Vector holds each of a text's terms once, in order.
type Vector []Entry

// Of makes a vector of entries, which it overwrites. A term keeps its highest
// weight: a second mention adds nothing.
func Of(entries []Entry) Vector {
	slices.SortFunc(entries, func(a, b Entry) int { return int(a.Term - b.Term) })
	kept := entries[:0]
	for _, e := range entries {
		if last := len(kept) - 1; last >= 0 && kept[last].Term == e.Term {
			kept[last].Weight = max(kept[last].Weight, e.Weight)
		} else {
			kept = append(kept, e)
		}
	}
	return slices.Clone(kept)
}

// Has reports whether the vector holds a term.
func (v Vector) Has(term Term) bool {
	_, found := slices.BinarySearchFunc(v, term, func(e Entry, term Term) int { return int(e.Term - term) })
	return found
}

// Dot is the similarity of two texts.
func Dot(a, b Vector) (sum float32) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i].Term < b[j].Term:
			i++
		case a[i].Term > b[j].Term:
			j++
		default:
			sum += a[i].Weight * b[j].Weight
			i++
			j++
		}
	}
	return sum
}
