package cluster

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"jardim/cluster/internal/terms"
	"jardim/internal/base/parallel"
	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

const (
	errorsSearched  = 12  // the newest errors of each group; all its lessons and corrections are searched
	outputsSearched = 3   // the newest errors whose whole output is searched too
	searchStride    = 200 // groups that a goroutine takes at a time
	fullMatchShare  = 0.4 // a result with less of the query's weight is partial
	minScoreRatio   = 0.5 // a result needs this fraction of the best score
)

// Search returns the groups that match a query, best first. The query is some words or a line of an error. A nil base
// is the built-in knowledge.
func Search(groups []*group.Group, query string, base *knowledge.Base) []group.Result {
	base = knowledge.OrBuiltIn(base)
	trap := queriedTrap(query, base)
	whole, byPassage := make([]terms.Hits, len(groups)), make([][]terms.Hits, len(groups))
	parallel.Each(len(groups), searchStride, func() func(int) {
		q := terms.NewQuery(base, query)
		return func(i int) { whole[i], byPassage[i] = q.In(passagesOf(groups[i])) }
	})
	weights := terms.NewQuery(base, query).Weights(whole)

	scores := map[*group.Group]float64{}
	var found []group.Result
	for i, g := range groups {
		isTrap := g.Trap != nil && trap.Trap != nil && trap.Trap.ID == g.Trap.ID && trap.Subject == g.Subject
		partial := !isTrap && weights.Share(whole[i]) < fullMatchShare
		if partial && !hasRareWords(whole[i], weights) {
			continue
		}
		// Words count more if they are in the same passage, such as a title.
		score := (fit(whole[i], weights) + bestFit(byPassage[i], weights)) / 2
		if isTrap {
			score++
		}
		scores[g] = score * usefulness(g)
		found = append(found, group.Result{Group: g, Partial: partial})
	}
	if len(found) == 0 {
		return nil
	}
	slices.SortStableFunc(found, func(a, b group.Result) int { return cmp.Compare(scores[b.Group], scores[a.Group]) })
	best := scores[found[0].Group]
	return slices.DeleteFunc(found, func(r group.Result) bool { return scores[r.Group] < best*minScoreRatio })
}

// hasRareWords reports whether a text has more of the query's rare words than chance would explain. If the query is a
// whole sentence, a text about the same mistake often shares only that much with it.
func hasRareWords(hits terms.Hits, weights terms.Weights) bool {
	const leastShare, leastWeight = 0.2, 1.1
	return weights.Share(hits) >= leastShare && weights.Of(hits) >= leastWeight*(1+0.6*lengthPenalty(hits))
}

func bestFit(passages []terms.Hits, weights terms.Weights) (best float64) {
	for _, hits := range passages {
		best = max(best, fit(hits, weights))
	}
	return best
}

// fit is how well a text matches the query, from 0 to 1.
func fit(hits terms.Hits, weights terms.Weights) float64 {
	return weights.Share(hits) / (1 + 0.15*lengthPenalty(hits))
}

// lengthPenalty grows with a text's length, because a longer text is more likely to contain any word by chance.
func lengthPenalty(hits terms.Hits) float64 {
	const usualWords = 60
	return math.Log1p(float64(hits.Length) / usualWords)
}

// queriedTrap returns the trap whose error the query quotes, or else the one that it mentions.
func queriedTrap(query string, base *knowledge.Base) knowledge.Match {
	trap, _ := base.MatchError("", query)
	if trap.Trap != nil {
		return trap
	}
	if spokenOf := base.MatchProse(query, ""); len(spokenOf) > 0 {
		return spokenOf[0]
	}
	return trap
}

func passagesOf(g *group.Group) (parts []string) {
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
		if isProse(r) || failures <= errorsSearched {
			const commandLimit = 200
			parts = append(parts, r.Problem, r.Fix, text.Cut(cmp.Or(r.Culprit, r.Command), commandLimit))
		}
		if !isProse(r) && failures <= outputsSearched {
			parts = append(parts, strings.Split(r.Output, "\n")...)
		}
	}
	return parts
}

// usefulness is a factor for a group's score. It favours groups that have a known fix or many occurrences over
// routine failures.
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
