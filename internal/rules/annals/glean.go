package annals

import (
	"github.com/zeebo/xxh3"

	"jardim/internal/base/parallel"
)

// Glean returns what read finds in each text, on every core. It passes over a text
// in which the earlier run found nothing, so read must depend on the text alone.
func Glean[T any](notes *Notes, kind string, texts []string, read func(string) (T, bool)) []T {
	const (
		stride    = 16
		onlyQuery = 0
	)
	stamps := make([]uint64, len(texts)) // each text is a chapter of one item
	for i, text := range texts {
		stamps[i] = xxh3.HashString(text)
	}
	before, earlier := notes.begin(kind, stamps), notes.earlier(kind, onlyQuery)

	gleaned, matches := make([]T, len(texts)), make([][]int32, len(texts))
	visit := func(i int) {
		if earlier.covers(before[i]) && earlier.Matches[before[i]] == nil {
			return
		}
		if thing, found := read(texts[i]); found {
			gleaned[i], matches[i] = thing, []int32{0}
		}
	}
	parallel.Each(len(texts), stride, func() func(int) { return visit })

	found := finding{Matches: map[int][]int32{}}
	for _, inChapter := range matches {
		found.add(inChapter)
	}
	notes.keep(kind, onlyQuery, found)
	return gleaned
}
