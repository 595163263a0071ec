package rules

import (
	"cmp"
	"slices"
)

// A Hit is a rule that matched a call, and the text that it matched.
type Hit struct {
	*Compiled
	Text string
}

// SortBySpecificity puts first the rules that ask the most of a call in this folder: those with more conditions, then
// those that matched more text, then those that were learned there.
func SortBySpecificity(hits []Hit, cwd string) {
	slices.SortStableFunc(hits, func(a, b Hit) int {
		return cmp.Or(
			b.conditions()-a.conditions(),
			b.reach()-a.reach(),
			count(b.LearnedIn(cwd))-count(a.LearnedIn(cwd)),
		)
	})
}

func (h Hit) conditions() int {
	return count(h.Pattern != "", h.Content != "", h.Error != "", len(h.Projects) > 0)
}

// reach gives a wildcard no credit for all that it ran over.
func (h Hit) reach() int { return min(len(h.Text), len(cmp.Or(h.Error, h.Content, h.Pattern))) }

func count(conditions ...bool) (held int) {
	for _, condition := range conditions {
		if condition {
			held++
		}
	}
	return held
}
