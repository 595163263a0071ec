package cluster

import (
	"cmp"
	"math"
	"slices"

	"jardim/cluster/internal/terms"
	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

const (
	recordsSearched = 12  // of each group's errors; its texts are all searched
	leastCovered    = 0.4 // the share of a query's weight that a result must have
	nearTheBest     = 0.5
	usualLength     = 60 // words; a group with many more has any word by chance
)

// Search returns the groups that answer some words, or an error's line, the best first.
// A nil base is the built-in knowledge.
func Search(groups []*group.Group, query string, base *knowledge.Base) []*group.Group {
	base = knowledge.OrBuiltIn(base)
	trap := trapOf(query, base)
	q := terms.NewQuery(base, query)
	hits := make([]terms.Hits, len(groups))
	for i, g := range groups {
		hits[i] = q.In(searchedText(g))
	}
	weights := q.Weights(hits)

	scores := map[*group.Group]float64{}
	var found []*group.Group
	for i, g := range groups {
		covered := hits[i].Cover(weights)
		if g.Trap != nil && trap.Trap == g.Trap && trap.Subject == g.Subject {
			covered++
		}
		if covered >= leastCovered {
			scores[g] = covered * usefulness(g) / (1 + 0.15*math.Log1p(float64(hits[i].Length)/usualLength))
			found = append(found, g)
		}
	}
	slices.SortStableFunc(found, func(a, b *group.Group) int { return cmp.Compare(scores[b], scores[a]) })
	if len(found) == 0 {
		return nil
	}
	best := scores[found[0]]
	return slices.DeleteFunc(found, func(g *group.Group) bool { return scores[g] < best*nearTheBest })
}

// trapOf finds the trap whose error a query quotes, or that it speaks of.
func trapOf(query string, base *knowledge.Base) knowledge.Match {
	trap, _ := base.MatchError("", query)
	if trap.Trap != nil {
		return trap
	}
	if spokenOf := base.MatchProse(query, ""); len(spokenOf) > 0 {
		return spokenOf[0]
	}
	return trap
}

func searchedText(g *group.Group) (parts []string) {
	if g.Named {
		parts = append(parts, g.Trap.Title, g.Trap.TitleEN, g.Subject)
	}
	if g.Card != nil {
		parts = append(parts, g.Card.Title, g.Card.Remedy)
	}
	failures := 0
	for _, r := range slices.Backward(g.Records) {
		if !isProse(r) {
			failures++
		}
		if isProse(r) || failures <= recordsSearched {
			const commandLimit = 200
			parts = append(parts, r.Problem, r.Fix, text.Cut(cmp.Or(r.Culprit, r.Command), commandLimit))
		}
	}
	return parts
}

// usefulness prefers a mistake with a fix on record, and one that keeps coming back, to ordinary red and green.
func usefulness(g *group.Group) float64 {
	worth := 1 + 0.05*math.Log(float64(max(g.Count, 1)))
	hasFix := func(r *record.Record) bool { return r.Fix != "" || r.Retry != "" }
	switch {
	case g.Named || slices.ContainsFunc(g.Records, hasFix):
		return worth
	case g.Worthwhile:
		return 0.85 * worth
	}
	return 0.7 * worth
}
