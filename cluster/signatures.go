package cluster

import (
	"slices"

	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/model/record"
)

// isAboutSkippedCheck reports whether a correction only says that the work fails. Such corrections are grouped by the
// check that was skipped, because their words describe unrelated features.
func (g *grouping) isAboutSkippedCheck(i int) bool {
	return g.records[i].SkippedCheck() && !g.mentions[i].isSpecific()
}

func (g *grouping) usesSimilarity(i int) bool {
	r := g.records[i]
	return isProse(r) && r.StandingRule() == "" && !g.isAboutSkippedCheck(i) && g.hasContent(r)
}

// hasContent is false for a short correction with no meaningful word, such as "are you sure?".
func (g *grouping) hasContent(r *record.Record) bool {
	const short = 40 // bytes
	if r.Kind != record.Correction || len(r.Problem) > short {
		return true
	}
	return slices.ContainsFunc(text.Words(r.Problem), func(word string) bool {
		concept := g.Knowledge.Concept(word)
		return concept != knowledge.Ignored && concept != knowledge.Weak
	})
}

func (g *grouping) usesSignature(i int) bool {
	return g.isAboutSkippedCheck(i) || g.records[i].StatesRule() || g.records[i].IsBreach()
}

// joinBySignature joins the corrections about the same skipped check, and the records that state or break the
// same rule.
func (g *grouping) joinBySignature() {
	first := map[string]int{}
	for i, r := range g.records {
		if g.usesSignature(i) {
			g.sets.JoinByKey(first, r.Signature, i)
		}
	}
}

// commonestSignature returns a record with the signature that joined the most members of a group, or nil.
func (g *grouping) commonestSignature(members []int) (best *record.Record) {
	holders := map[string]int{}
	for _, i := range members {
		r := g.records[i]
		if !g.usesSignature(i) {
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
