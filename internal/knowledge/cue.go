package knowledge

import (
	"fmt"
	"slices"
	"strings"
)

// indexSize is how many leading letters of a prefix are used as its key in byPrefix.
const indexSize = 3

// cueSet holds many cues, each with a value, and finds them all in one pass over a text.
type cueSet[T any] struct {
	values []T
	needed []uint32 // for each cue, a bit for each part that must be found; a "!" part has no bit
	// Phrases are indexed by each option for their first word.
	byWord   map[string][]*phrase
	byPrefix map[string][]*phrase
}

// Add compiles a cue.
func (s *cueSet[T]) Add(cue string, value T) error {
	phrases, needed, err := parseCue(cue)
	if err != nil {
		return fmt.Errorf("cue %q: %w", cue, err)
	}
	for _, p := range phrases {
		p.cue = len(s.values)
		s.index(p)
	}
	s.values = append(s.values, value)
	s.needed = append(s.needed, needed)
	return nil
}

func (s *cueSet[T]) index(p *phrase) {
	if s.byWord == nil {
		s.byWord = map[string][]*phrase{}
		s.byPrefix = map[string][]*phrase{}
	}
	for _, option := range p.slots[0].options {
		if strings.HasSuffix(option, "*") {
			start := option[:indexSize]
			s.byPrefix[start] = append(s.byPrefix[start], p)
		} else {
			s.byWord[option] = append(s.byWord[option], p)
		}
	}
}

// cueHit is a cue that matches a text.
type cueHit[T any] struct {
	Value T
	At    int // the position of its first word
}

// Find returns the cues that match, in the order they were added.
func (s *cueSet[T]) Find(words wordList) []cueHit[T] {
	seen := make([]progress, 0, 32) // on the stack
	for at, word := range words {
		seen = advance(seen, s.byWord[word], words, at)
		if len(word) >= indexSize {
			seen = advance(seen, s.byPrefix[word[:indexSize]], words, at)
		}
	}
	satisfied := slices.DeleteFunc(seen, func(p progress) bool { return p.parts != s.needed[p.cue] })
	slices.SortFunc(satisfied, func(a, b progress) int { return a.cue - b.cue })
	var hits []cueHit[T]
	for _, p := range satisfied {
		hits = append(hits, cueHit[T]{Value: s.values[p.cue], At: p.at})
	}
	return hits
}

// progress records which parts of one cue have been found.
type progress struct {
	cue   int
	at    int
	parts uint32
}

// advance adds to seen the candidate phrases that start at words[at].
func advance(seen []progress, candidates []*phrase, words wordList, at int) []progress {
	for _, p := range candidates {
		if !p.startsAt(words, at) {
			continue
		}
		i := slices.IndexFunc(seen, func(s progress) bool { return s.cue == p.cue })
		if i < 0 {
			i = len(seen)
			seen = append(seen, progress{cue: p.cue, at: at})
		}
		seen[i].parts |= 1 << p.part
	}
	return seen
}
