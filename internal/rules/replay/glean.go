package replay

import (
	"slices"

	"github.com/zeebo/xxh3"

	"jardim/internal/base/parallel"
	"jardim/internal/model/record"
)

// InCorrections is [Glean] over the messages of the corrections among some records.
func InCorrections[T any](
	notes *Notes, kind string, records []*record.Record, read func(message string) (T, bool),
) map[*record.Record]T {
	isOther := func(r *record.Record) bool { return r.Kind != record.Correction }
	corrections := slices.DeleteFunc(slices.Clone(records), isOther)
	return Glean(notes, kind, corrections, func(r *record.Record) string { return r.Problem }, read)
}

// Glean returns what read finds in the text of each item that has something, on every core. It passes
// over a text in which the earlier run found nothing, so read must depend on the text alone.
func Glean[Item comparable, T any](
	notes *Notes, kind string, items []Item, textOf func(Item) string, read func(string) (T, bool),
) map[Item]T {
	const (
		stride    = 16
		onlyQuery = 0
	)
	stamps := make([]uint64, len(items)) // each is a chapter by itself
	for i, item := range items {
		stamps[i] = xxh3.HashString(textOf(item))
	}
	before, earlier := notes.begin(kind, stamps), notes.earlier(kind, onlyQuery)

	things, has := make([]T, len(items)), make([]bool, len(items))
	visit := func(i int) {
		if !earlier.covers(before[i]) || earlier.Matches[before[i]] != nil {
			things[i], has[i] = read(textOf(items[i]))
		}
	}
	parallel.Each(len(items), stride, func() func(int) { return visit })

	gleaned := map[Item]T{}
	found := finding{Searched: len(items), Matches: map[int][]int32{}}
	for i, item := range items {
		if has[i] {
			gleaned[item], found.Matches[i] = things[i], []int32{0}
		}
	}
	notes.keep(kind, onlyQuery, found)
	return gleaned
}
