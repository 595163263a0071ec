// Package replay searches the history for the calls that a rule matches. The history comes in
// chapters, one to a transcript, and what a rule met in a chapter is noted, so that a later run
// searches only the chapters and the rules that are new. [Glean] does the like for single texts.
// It knows nothing of what a rule or a text means.
package replay

import (
	"iter"
	"sync"

	"jardim/internal/base/parallel"
)

// Chapter is some calls that change together.
type Chapter[T any] struct {
	Stamp uint64     // changes with them
	Items func() []T // is called only if the chapter has to be searched, and then once
}

// Annals are the chapters of one kind of call. They are safe for concurrent use.
type Annals[T any] struct {
	opened []func() page[T]
	before []int // the place of each chapter in the earlier notes, or -1
	notes  *Notes
	kind   string
}

type page[T any] struct {
	items []T
	index Index
}

// New takes up the notes of a kind. textOf is where a query's sieve looks.
func New[T any](kind string, chapters []Chapter[T], textOf func(T) string, notes *Notes) *Annals[T] {
	a := &Annals[T]{notes: notes, kind: kind}
	stamps := make([]uint64, len(chapters))
	for i, chapter := range chapters {
		stamps[i] = chapter.Stamp
		a.opened = append(a.opened, sync.OnceValue(func() page[T] {
			items := chapter.Items()
			return page[T]{items: items, index: NewIndex(items, textOf)}
		}))
	}
	a.before = notes.begin(kind, stamps)
	return a
}

// Query is a rule to look for.
type Query[T any] struct {
	Stamp   uint64 // changes with whatever Matches depends on, besides the item
	Sieve   func() Sieve
	Matches func(T) bool
}

// Matches yields, in order, the chapter and the position in it of each item that matches.
func (a *Annals[T]) Matches(query Query[T]) iter.Seq2[int, int] {
	return func(yield func(chapter, at int) bool) {
		earlier := a.notes.earlier(a.kind, query.Stamp)
		found := finding{Matches: map[int][]int32{}}
		defer func() { a.notes.keep(a.kind, query.Stamp, found) }()

		sieve := sync.OnceValue(func() *Sieve { return new(query.Sieve()) })
		var opening sync.Once
		for chapter, was := range a.before {
			matches := earlier.Matches[was]
			if !earlier.covers(was) {
				opening.Do(func() { a.openFrom(chapter, earlier) })
				matches = a.opened[chapter]().search(sieve(), query.Matches)
			}
			found.add(matches)
			for _, at := range matches {
				if !yield(chapter, int(at)) {
					return
				}
			}
		}
	}
}

// openFrom reads and indexes, on every core, the chapters that a search is about to need.
func (a *Annals[T]) openFrom(first int, earlier finding) {
	const stride = 4
	parallel.Each(len(a.before)-first, stride, func() func(int) {
		return func(i int) {
			if !earlier.covers(a.before[first+i]) {
				a.opened[first+i]()
			}
		}
	})
}

func (p page[T]) search(sieve *Sieve, matches func(T) bool) (found []int32) {
	for at := range p.index.Passing(sieve) {
		if matches(p.items[at]) {
			found = append(found, int32(at))
		}
	}
	return found
}
