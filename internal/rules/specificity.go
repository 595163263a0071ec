package rules

import (
	"cmp"
	"slices"
)

// A Hit is a rule that matched a call, and the text that it matched.
type Hit struct {
	*Compiled
	Text string
	// Detail is what the rule's conditions found, for the agent.
	Detail string
	// Mended is the corrected command, if the rule has one.
	Mended string
}

// SortBySpecificity puts the most specific rules first: those with more conditions, then those that matched more text,
// then those that were learned in this folder.
func SortBySpecificity(hits []Hit, cwd string) {
	slices.SortStableFunc(hits, func(a, b Hit) int {
		return cmp.Or(
			b.conditions()-a.conditions(),
			b.matchedLength()-a.matchedLength(),
			count(b.LearnedIn(cwd))-count(a.LearnedIn(cwd)),
		)
	})
}

func (h Hit) conditions() int {
	return count(h.Pattern != "", h.Content != "", h.Error != "", len(h.Projects) > 0)
}

// matchedLength is the length of the matched text, capped at the pattern's length so that a wildcard adds nothing.
func (h Hit) matchedLength() int { return min(len(h.Text), len(cmp.Or(h.Error, h.Content, h.Pattern))) }

func count(conditions ...bool) (n int) {
	for _, condition := range conditions {
		if condition {
			n++
		}
	}
	return n
}
