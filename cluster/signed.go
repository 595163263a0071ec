package cluster

import (
	"slices"

	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/model/record"
)

// bySkippedCheck is true of a correction that only says that the work fails. Its words
// are about that day's feature, and what it shares with others is the check that was skipped.
func (g *grouping) bySkippedCheck(i int) bool {
	return g.records[i].SkippedCheck() && !g.votes[i].isSpecific()
}

func (g *grouping) joinsByWords(i int) bool {
	return isProse(g.records[i]) && !g.bySkippedCheck(i) && g.namesSomething(g.records[i])
}

// namesSomething is false of a correction such as "are you sure?", which is like another only in its tone.
func (g *grouping) namesSomething(r *record.Record) bool {
	const short = 40 // bytes
	if r.Kind != record.Correction || len(r.Problem) > short {
		return true
	}
	return slices.ContainsFunc(text.Words(r.Problem), func(word string) bool {
		concept := g.Knowledge.Concept(word)
		return concept != knowledge.Ignored && concept != knowledge.Weak
	})
}

func (g *grouping) joinsBySignature(i int) bool {
	return g.bySkippedCheck(i) || g.records[i].StatesRule() || g.records[i].IsBreach()
}

// joinSigned joins the corrections that miss one check, and all that states or breaks one rule.
func (g *grouping) joinSigned() {
	first := map[string]int{}
	for i, r := range g.records {
		if g.joinsBySignature(i) {
			g.sets.JoinByKey(first, r.Signature, i)
		}
	}
}

// signedBy returns a record with the signature that joined the most of a group's, or nil.
func (g *grouping) signedBy(members []int) (best *record.Record) {
	holders := map[string]int{}
	for _, i := range members {
		r := g.records[i]
		if !g.joinsBySignature(i) {
			continue
		}
		holders[r.Signature]++
		if best == nil || holders[r.Signature] > holders[best.Signature] {
			best = r
		}
	}
	if best == nil || holders[best.Signature] < min(2, len(members)) {
		return nil
	}
	return best
}
