package knowledge

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/knowledge/cue"
)

// Match is a trap found in a text.
type Match struct {
	Trap    *Trap
	Subject string // what the error pattern captured
}

// Key is the same for matches that are the same mistake.
func (m Match) Key() string { return m.Trap.ID + ":" + m.Subject }

// plain folds a text down to ASCII, which keeps patterns simple and on the fast engine.
func plain(s string) string {
	if s = text.Fold(s); text.IsASCII(s) {
		return s
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '‘' || r == '’':
			return '\''
		case r > 0x7f:
			return ' '
		}
		return r
	}, s)
}

// MatchError finds the trap behind a failed call, and the index of the line
// that shows it. Trap is nil if there is none.
func (b *Base) MatchError(command, output string) (match Match, line int) {
	output = plain(output)
	present := newTrigrams(output)
	for _, trap := range b.Traps {
		for _, signature := range trap.errors {
			if words := signature.Keywords(); words != nil && !slices.ContainsFunc(words, present.mayHold) || !signature.MayMatch(output) {
				continue
			}
			if trap.command != nil && !trap.command.Matches(command) {
				break
			}
			for i, line := range strings.Split(output, "\n") {
				if found, _ := signature.Find(line, 1); len(found) > 0 {
					return Match{trap, found[0].Group(line)}, i
				}
			}
		}
	}
	return Match{}, 0
}

// trigrams is a bit set of a text's three-byte runs. It rules out most of the
// catalogue without searching the text for each keyword.
type trigrams [128]uint64

func trigramAt(s string, i int) uint32 {
	return (uint32(s[i])<<16 | uint32(s[i+1])<<8 | uint32(s[i+2])) * 2654435761 >> 19
}

func newTrigrams(s string) *trigrams {
	var set trigrams
	for i := range len(s) - 2 {
		bit := trigramAt(s, i)
		set[bit/64] |= 1 << (bit % 64)
	}
	return &set
}

func (t *trigrams) mayHold(word string) bool {
	for i := range len(word) - 2 {
		if bit := trigramAt(word, i); t[bit/64]&(1<<(bit%64)) == 0 {
			return false
		}
	}
	return true
}

// MatchProse finds the traps that a lesson or a correction speaks of, the
// likeliest first: an error that it quotes, then specific traps, then the
// earliest mention.
func (b *Base) MatchProse(problem, fix string) []Match {
	symptom := cue.Split(problem)
	hits := b.trapCues.Find(slices.Concat(symptom, cue.Split(fix)[1:]))
	// A cue found only in the fix describes the cure, as in "rm -rf dist first".
	hits = slices.DeleteFunc(hits, func(h cue.Hit[*Trap]) bool {
		return h.At >= len(symptom) && h.Value.Rule != nil && h.Value.Rule.Silent && !forbids(fix)
	})
	slices.SortStableFunc(hits, func(x, y cue.Hit[*Trap]) int { return x.At - y.At })
	var found []Match
	if quoted, _ := b.MatchError("", problem); quoted.Trap != nil {
		found = append(found, quoted)
	}
	for _, hit := range hits {
		if !slices.ContainsFunc(found, func(m Match) bool { return m.Trap == hit.Value }) {
			found = append(found, Match{Trap: hit.Value})
		}
	}
	rank := func(m Match) int {
		if m.Trap.Broad {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(found, func(x, y Match) int { return rank(x) - rank(y) })
	return found
}

func forbids(fix string) bool {
	return slices.ContainsFunc(text.Words(fix), text.List("nunca nao jamais evitar evite proibido sem never not don avoid vez instead").Has)
}

// Complete is false if the trap's texts need a subject that the match lacks.
func (m Match) Complete() bool { return m.Subject != "" || !strings.Contains(m.Trap.Remedy, "{}") }
