package replay

import (
	"iter"
	"sync"

	"jardim/internal/base/parallel"
)

// Cache remembers which calls each rule matched, so that the next run tries only new rules and new transcripts.
// It holds fingerprints and positions, and changes no result. The zero value is empty.
type Cache struct {
	Commands, Failures, Edits Results
}

// Results are the searches over one kind of call.
type Results struct {
	Parts []uint64          // the stamp of each
	Rules map[uint64]Result // by the rule's stamp
}

// Result is what a rule matched in the first parts. A search may stop before the last.
type Result struct {
	Searched int
	Matches  map[int][]int32 // positions, by part
}

func (r Result) covers(part int) bool { return 0 <= part && part < r.Searched }

// part is some calls of one transcript. Its stamp changes with them.
type part[T any] struct {
	stamp uint64
	index func() index[T]
	items func() []T
}

func newPart[T any](stamp uint64, read func() []T, textOf func(T) string) part[T] {
	items := sync.OnceValue(read)
	return part[T]{stamp, sync.OnceValue(func() index[T] { return newIndex(items(), textOf) }), items}
}

// calls are those of one kind, with the earlier run's results and this one's.
type calls[T any] struct {
	parts   []part[T]
	earlier Results
	wasAt   []int // each part's position in the earlier run, or -1

	lock   sync.Mutex
	latest *Results
}

// newCalls takes the earlier results out of a cache, and records the new ones in it.
func newCalls[T any](parts []part[T], cached *Results) *calls[T] {
	c := &calls[T]{parts: parts, earlier: *cached, latest: cached}
	*cached = Results{Rules: map[uint64]Result{}}
	number := map[uint64]int{}
	for i, stamp := range c.earlier.Parts {
		number[stamp] = i + 1
	}
	for _, p := range parts {
		c.wasAt = append(c.wasAt, number[p.stamp]-1)
		cached.Parts = append(cached.Parts, p.stamp)
	}
	return c
}

// search is a rule to look for.
type search[T any] struct {
	stamp   uint64 // changes with all that matches depends on, besides the call
	filter  func() filter
	matches func(T) bool
}

// scan yields, in order, the part and the position in it of each call that matches.
func (c *calls[T]) scan(s search[T]) iter.Seq2[int, int] {
	return func(yield func(part, at int) bool) {
		earlier, result := c.earlier.Rules[s.stamp], Result{Matches: map[int][]int32{}}
		defer func() { c.keep(s.stamp, result) }()
		prepare := sync.OnceValue(func() filter {
			c.indexAllBut(earlier)
			return s.filter()
		})
		for i, was := range c.wasAt {
			matches := earlier.Matches[was]
			if !earlier.covers(was) {
				f := prepare()
				matches = c.parts[i].index().find(&f, s.matches)
			}
			if len(matches) > 0 {
				result.Matches[i] = matches
			}
			result.Searched++
			for _, at := range matches {
				if !yield(i, int(at)) {
					return
				}
			}
		}
	}
}

// indexAllBut indexes, on every core, the parts that an earlier result does not cover.
func (c *calls[T]) indexAllBut(earlier Result) {
	parallel.For(len(c.parts), func(i int) {
		if !earlier.covers(c.wasAt[i]) {
			c.parts[i].index()
		}
	})
}

// keep prefers, of two searches for one rule, the one that went further.
func (c *calls[T]) keep(stamp uint64, result Result) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if result.Searched > c.latest.Rules[stamp].Searched {
		c.latest.Rules[stamp] = result
	}
}
