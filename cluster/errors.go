package cluster

import (
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// joinErrors joins errors and deviations by signature.
func (g *grouping) joinErrors() {
	first, unclear := map[string]int{}, map[string]int{}
	for i, r := range g.records {
		switch {
		case isProse(r):
		case r.Class == record.Unclear:
			g.sets.JoinByKey(unclear, r.Signature, i)
		case r.Class == record.Work: // a failing test belongs to its project
			g.sets.JoinByKey(first, r.Project+"\x00"+r.Signature, i)
		default:
			g.sets.JoinByKey(first, r.Signature, i)
		}
	}
	// Near-identical signatures sort close together.
	const window = 6
	signatures := slices.Sorted(maps.Keys(unclear))
	for at, signature := range signatures {
		for _, other := range signatures[at+1 : min(len(signatures), at+1+window)] {
			if nearlyIdentical(signature, other) {
				g.sets.Union(unclear[signature], unclear[other])
			}
		}
	}
}

// nearlyIdentical allows one word to differ in a long message, if it is a
// plural or a file's name. Any other word may be what the error is about.
func nearlyIdentical(a, b string) bool {
	if strings.Count(a, " ") != strings.Count(b, " ") || strings.Count(a, " ") < 4 {
		return false
	}
	left, right := strings.Fields(a), strings.Fields(b)
	differences := 0
	for i := range min(len(left), len(right)) {
		x, y := left[i], right[i]
		if x == y {
			continue
		}
		files := strings.Contains(x, ".") && strings.Contains(y, ".")
		if differences++; differences > 1 || !files && (min(len(x), len(y)) < 4 || strings.ContainsAny(x+y, "0123456789") || levenshtein.ComputeDistance(x, y) > 1) {
			return false
		}
	}
	return true
}

// joinKinds puts lessons and corrections with the errors that they speak of.
func (g *grouping) joinKinds() {
	byTrap := map[string]int{}
	bySubject := map[string][]int{} // the subject's last word to errors that have one
	for i, r := range g.records {
		if _, seen := byTrap[r.Signature]; r.Trap != "" && !seen {
			byTrap[r.Signature] = i
			if words := text.Words(r.Subject); len(words) > 0 {
				bySubject[words[len(words)-1]] = append(bySubject[words[len(words)-1]], i)
			}
		}
	}
	tied := map[int]bool{} // a set of texts gets one error, or it would chain errors together
	tie := func(prose, failure int) {
		if !tied[g.sets.Find(prose)] {
			g.sets.Union(prose, failure)
			tied[g.sets.Find(prose)], g.quoted[prose] = true, true
		}
	}
	for i, r := range g.records {
		if len(g.traps[i]) > 0 && (!g.traps[i][0].Trap.Broad || g.traps[i][0].Subject != "") {
			if failure, found := byTrap[g.traps[i][0].Key()]; found {
				tie(i, failure)
			}
		}
		if !isProse(r) || len(bySubject) == 0 || len(g.traps[i]) > 0 && !g.traps[i][0].Trap.Broad {
			continue
		}
		words := text.Words(r.Problem)
		for at, word := range words {
			for _, failure := range bySubject[word] {
				if g.speaksOfSubject(words, at, g.records[failure]) {
					tie(i, failure)
				}
			}
		}
	}
	for _, e := range g.edges {
		prose, failure := e.a, e.b
		if isProse(g.records[failure]) {
			prose, failure = failure, prose
		}
		if isProse(g.records[prose]) && !isProse(g.records[failure]) && g.records[failure].Trap == "" && g.space.quotes(prose, failure) {
			tie(prose, failure)
		}
	}
	for i, r := range g.records {
		if cited, found := g.byID[r.Evidence]; found {
			g.sets.Union(i, cited)
			g.quoted[i] = true
		}
	}
}

// speaksOfSubject is true if the words up to last name a wrong subcommand, or
// name a missing program and say that it is missing.
func (g *grouping) speaksOfSubject(words []string, last int, failure *record.Record) bool {
	subject := text.Words(failure.Subject)
	if !slices.Equal(words[max(0, last+1-len(subject)):last+1], subject) {
		return false
	}
	trap := g.Knowledge.Trap(failure.Trap)
	if trap == nil || !trap.Environment {
		return len(subject) > 1 && failure.Command != ""
	}
	return slices.ContainsFunc(words[max(0, last-4):min(len(words), last+5)], func(word string) bool {
		return word == "path" || text.List("ausente instalar").Has(g.Knowledge.Concept(word))
	})
}
