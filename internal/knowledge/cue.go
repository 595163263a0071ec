package knowledge

import (
	"fmt"
	"slices"
	"strings"
)

// indexSize is how many letters of a prefix index it.
const indexSize = 3

// phraseSet holds many cues, each with a value, and finds them all in one pass.
type phraseSet[T any] struct {
	values []T
	needed []uint32 // a bit for each part that must be found; vetoes have none
	// Phrases are indexed by what their first word may be.
	byWord   map[string][]*phrase
	byPrefix map[string][]*phrase
}

// Add compiles a cue.
func (s *phraseSet[T]) Add(cue string, value T) error {
	phrases, needed, err := parse(cue)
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

func (s *phraseSet[T]) index(p *phrase) {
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

// phraseHit is a cue that a text satisfies.
type phraseHit[T any] struct {
	Value T
	At    int // the position of its first word
}

// Find returns the satisfied cues, in the order they were added.
func (s *phraseSet[T]) Find(words wordList) []phraseHit[T] {
	seen := make([]progress, 0, 32) // on the stack
	for at, word := range words {
		seen = advance(seen, s.byWord[word], words, at)
		if len(word) >= indexSize {
			seen = advance(seen, s.byPrefix[word[:indexSize]], words, at)
		}
	}
	satisfied := slices.DeleteFunc(seen, func(p progress) bool { return p.parts != s.needed[p.cue] })
	slices.SortFunc(satisfied, func(a, b progress) int { return a.cue - b.cue })
	var hits []phraseHit[T]
	for _, p := range satisfied {
		hits = append(hits, phraseHit[T]{Value: s.values[p.cue], At: p.at})
	}
	return hits
}

// progress is how much of one cue has been found.
type progress struct {
	cue   int
	at    int
	parts uint32
}

// advance notes which of the candidates start at words[at].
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
