package cluster

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"jardim/internal/model/record"
)

// joinErrors joins errors and deviations by signature.
func (g *grouping) joinErrors() {
	exact := map[string]int{}
	unclear := map[string]int{}
	for i, r := range g.records {
		if isProse(r) {
			continue
		}
		switch r.Class {
		case record.Unclear:
			g.sets.JoinByKey(unclear, r.Signature, i)
		case record.Work: // failures such as a failing test are joined only within a project
			g.sets.JoinByKey(exact, r.Project+"\x00"+r.Signature, i)
		default:
			g.sets.JoinByKey(exact, r.Signature, i)
		}
	}
	for a, b := range nearDuplicates(maps.Keys(unclear)) {
		g.sets.Union(unclear[a], unclear[b])
	}
}

const (
	duplicateWindow = 6 // how many of the next signatures, in sorted order, each is compared with
	fewestWords     = 5
	shortestWord    = 4 // in a shorter word, one letter changes the meaning
)

// nearDuplicates yields the pairs of signatures that are nearly identical.
func nearDuplicates(signatures iter.Seq[string]) iter.Seq2[string, string] {
	return func(yield func(a, b string) bool) {
		sorted := slices.Sorted(signatures)
		for at, signature := range sorted {
			following := sorted[at+1:]
			for _, other := range following[:min(len(following), duplicateWindow)] {
				if nearlyIdentical(signature, other) && !yield(signature, other) {
					return
				}
			}
		}
	}
}

// nearlyIdentical reports whether two long messages differ in at most one word, which is a file name or one letter
// off, such as a plural. Any other word could be what the error is about.
func nearlyIdentical(a, b string) bool {
	spaces := strings.Count(a, " ")
	if spaces+1 < fewestWords || spaces != strings.Count(b, " ") {
		return false
	}
	left, right := strings.Fields(a), strings.Fields(b)
	differed := false
	for i := range min(len(left), len(right)) {
		if left[i] == right[i] {
			continue
		}
		if differed || !interchangeable(left[i], right[i]) {
			return false
		}
		differed = true
	}
	return true
}

func interchangeable(x, y string) bool {
	bothFiles := strings.Contains(x, ".") && strings.Contains(y, ".")
	if bothFiles {
		return true
	}
	if min(len(x), len(y)) < shortestWord || strings.ContainsAny(x+y, "0123456789") {
		return false
	}
	return levenshtein.ComputeDistance(x, y) <= 1
}
