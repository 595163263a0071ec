package annals

import (
	"iter"
	"strings"
)

// Index finds, among many texts, the few that may match. A run has hundreds
// of drafts to replay, and cannot search every text for each.
type Index struct {
	texts    []string // in lower case
	sketches []sketch
}

// NewIndex indexes the text of each item.
func NewIndex[T any](items []T, textOf func(T) string) Index {
	x := Index{texts: make([]string, len(items)), sketches: make([]sketch, len(items))}
	for i, item := range items {
		x.texts[i] = strings.ToLower(textOf(item))
		x.sketches[i] = sketchOf(x.texts[i])
	}
	return x
}

// Passing yields, in order, the positions of the items that a sieve lets through.
func (x Index) Passing(sieve *Sieve) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range x.sketches {
			if x.sketches[i].covers(&sieve.sketch) && sieve.passes(x.texts[i], &x.sketches[i]) && !yield(i) {
				return
			}
		}
	}
}
