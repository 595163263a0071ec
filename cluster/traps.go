package cluster

import (
	"cmp"
	"slices"
	"strings"

	"jardim/internal/knowledge"
	"jardim/internal/model/record"
)

const (
	// shortText is the words up to which a text is taken to be about the trap that it mentions.
	// A longer one mentions many things, and its vote shrinks in step.
	shortText = 40
	aboutIt   = 0.5 // the strength from which a trap may name a text
	broadVote = 0.3 // a topic, or a family of mistakes, says less than one mistake
)

// vote is what the catalogue says of a lesson or a correction.
type vote struct {
	matches  []knowledge.Match // the likeliest first
	quotes   bool              // the text has the likeliest's own error in it
	strength float32           // from 0 to 1
}

func voteOn(base *knowledge.Base, r *record.Record) vote {
	v := vote{matches: base.MatchProse(r.Problem, r.Fix), strength: 1}
	if len(v.matches) == 0 {
		return vote{}
	}
	quoted, _ := base.MatchError("", r.Problem)
	v.quotes = quoted == v.matches[0]
	words := len(strings.Fields(r.Problem))
	if r.Fix != r.Problem {
		words += len(strings.Fields(r.Fix))
	}
	if !v.quotes && words > shortText {
		v.strength = shortText / float32(words)
	}
	return v
}

// weight is how much the vote counts towards joining.
func (v vote) weight() float32 {
	if trap := v.matches[0].Trap; trap.Broad || trap.Topic && !v.quotes {
		return v.strength * broadVote
	}
	return v.strength
}

// isSpecific reports whether the text is about one mistake of the catalogue, and not a family of them.
func (v vote) isSpecific() bool { return v.strength >= aboutIt && !v.matches[0].Trap.Broad }

// tally is how many of a group's records speak of one trap.
type tally struct {
	match knowledge.Match
	votes int
	exact bool // for some record it is the mistake itself, not a mention or a family
}

// trapOf returns the trap of a group: one that is the exact mistake of some member and is matched by half of them,
// or else any that is matched by two thirds of them.
func (g *grouping) trapOf(members []int) (tally, bool) {
	var all []tally
	add := func(match knowledge.Match, exact bool) {
		at := slices.IndexFunc(all, func(t tally) bool { return t.match == match })
		if at < 0 {
			at = len(all)
			all = append(all, tally{match: match})
		}
		all[at].votes++
		all[at].exact = all[at].exact || exact
	}
	for _, i := range members {
		r := g.records[i]
		if trap := g.Knowledge.Trap(r.Trap); trap != nil {
			add(knowledge.Match{Trap: trap, Subject: r.Subject}, true)
		}
		for at, match := range g.votes[i].matches {
			add(match, at == 0 && g.votes[i].isSpecific())
		}
	}

	slices.SortStableFunc(all, func(a, b tally) int { return cmp.Compare(b.votes, a.votes) })
	for _, t := range all {
		if t.exact && t.votes*2 >= len(members) {
			return t, true
		}
	}
	for _, t := range all {
		if t.votes*3 >= len(members)*2 && t.match.Complete() {
			return t, true
		}
	}
	return tally{}, false
}
