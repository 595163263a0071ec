package cluster

import (
	"cmp"
	"slices"
	"strings"

	"jardim/internal/knowledge"
	"jardim/internal/model/record"
)

const (
	// A text of up to shortText words is assumed to be about the trap that it mentions. A longer text mentions many
	// things, so its strength falls in proportion to its length.
	shortText   = 40
	minStrength = 0.5 // from this strength on, a text counts as being about the trap
	broadWeight = 0.3 // the weight of a trap that is a topic or a family of mistakes
)

// trapMention holds the traps that a lesson or a correction mentions.
type trapMention struct {
	matches  []knowledge.Match // the likeliest first
	quotes   bool              // the text quotes the error of matches[0]
	strength float32           // from 0 to 1
}

func findMention(base *knowledge.Base, r *record.Record) trapMention {
	v := trapMention{matches: base.MatchProse(r.Problem, r.Fix), strength: 1}
	if len(v.matches) == 0 {
		return trapMention{}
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

// weight is how much the mention adds to the similarity of two texts.
func (v trapMention) weight() float32 {
	if trap := v.matches[0].Trap; trap.Broad || trap.Topic && !v.quotes {
		return v.strength * broadWeight
	}
	return v.strength
}

// isSpecific reports whether the text is about one mistake of the catalogue, and not a family of them.
func (v trapMention) isSpecific() bool { return v.strength >= minStrength && !v.matches[0].Trap.Broad }

// trapCount is how many of a group's records match one trap.
type trapCount struct {
	match knowledge.Match
	votes int
	exact bool // the trap is some record's own mistake, not a passing mention or a family
}

// trapOf returns the trap of a group: one that is the exact mistake of some member and is matched by half of them,
// or else any that is matched by two thirds of them.
func (g *grouping) trapOf(members []int) (trapCount, bool) {
	var all []trapCount
	add := func(match knowledge.Match, exact bool) {
		at := slices.IndexFunc(all, func(t trapCount) bool { return t.match == match })
		if at < 0 {
			at = len(all)
			all = append(all, trapCount{match: match})
		}
		all[at].votes++
		all[at].exact = all[at].exact || exact
	}
	for _, i := range members {
		r := g.records[i]
		if trap := g.Knowledge.Trap(r.Trap); trap != nil {
			add(knowledge.Match{Trap: trap, Subject: r.Subject}, true)
		}
		for at, match := range g.mentions[i].matches {
			add(match, at == 0 && g.mentions[i].isSpecific())
		}
	}

	slices.SortStableFunc(all, func(a, b trapCount) int { return cmp.Compare(b.votes, a.votes) })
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
	return trapCount{}, false
}
