package cluster

import (
	"maps"
	"slices"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// joinKinds puts lessons and corrections with the errors that they speak of.
func (g *grouping) joinKinds() {
	t := newTies(g)
	for i := range g.records {
		if g.joinsByWords(i) {
			t.tieByTrap(i)
			t.tieBySubject(i)
		}
	}
	t.tieLikeliest()
	for _, e := range g.edges {
		t.tieByQuotation(e.A, e.B)
		t.tieByQuotation(e.B, e.A)
	}
	for i, r := range g.records {
		if cited, found := g.byID[r.Evidence]; found {
			g.sets.Union(i, cited)
			g.quoted[i] = true
		}
	}
}

// ties gives each set of texts one error at most, or it would chain errors together.
type ties struct {
	*grouping
	byTrap    map[string]int   // the first error of each trap and subject
	bySubject map[string][]int // those of them that have a subject, by its last word
	tied      map[int]bool     // by the root of a set
	settled   map[int]bool     // by root too: it holds one of the model's parts
	mentions  map[int][]int    // the texts that speak of an error's trap without quoting it
}

func newTies(g *grouping) *ties {
	t := &ties{
		grouping: g, byTrap: map[string]int{}, bySubject: map[string][]int{},
		tied: map[int]bool{}, settled: map[int]bool{}, mentions: map[int][]int{},
	}
	for _, part := range g.parts {
		t.settled[g.sets.Find(part[0])] = true
	}
	for i, r := range g.records {
		if _, seen := t.byTrap[r.Signature]; seen || r.Trap == "" {
			continue
		}
		t.byTrap[r.Signature] = i
		if words := text.Words(r.Subject); len(words) > 0 {
			last := words[len(words)-1]
			t.bySubject[last] = append(t.bySubject[last], i)
		}
	}
	return t
}

func (t *ties) tie(prose, failure int) {
	from, to := t.sets.Find(prose), t.sets.Find(failure)
	if t.tied[from] || from != to && t.settled[from] && t.settled[to] {
		return
	}
	t.sets.Union(prose, failure)
	t.settled[t.sets.Find(prose)] = t.settled[from] || t.settled[to]
	t.tied[t.sets.Find(prose)] = true
	t.quoted[prose] = true
}

func (t *ties) tieByTrap(prose int) {
	vote := t.votes[prose]
	if vote.strength < aboutIt {
		return
	}
	match := vote.matches[0]
	failure, found := t.byTrap[match.Key()]
	switch {
	case !found, match.Trap.Broad && match.Subject == "":
	case vote.quotes:
		t.tie(prose, failure)
	default:
		t.mentions[failure] = append(t.mentions[failure], prose)
	}
}

// tieLikeliest gives each error the one set of texts that mentions its trap most.
// Given all of them, it would join through itself what their words kept apart.
// A set in which fewer than half mention it is about something else.
func (t *ties) tieLikeliest() {
	size := make([]int, len(t.records))
	for i := range t.records {
		size[t.sets.Find(i)]++
	}
	for _, failure := range slices.Sorted(maps.Keys(t.mentions)) {
		strength, mentions, best := map[int]float32{}, map[int]int{}, -1
		for _, prose := range t.mentions[failure] {
			set := t.sets.Find(prose)
			strength[set] += t.votes[prose].strength
			mentions[set]++
			isFree := !t.tied[set] && 2*mentions[set] >= size[set]
			if isFree && (best < 0 || strength[set] > strength[t.sets.Find(best)]) {
				best = prose
			}
		}
		if best >= 0 {
			t.tie(best, failure)
		}
	}
}

func (t *ties) tieBySubject(prose int) {
	if len(t.bySubject) == 0 || t.votes[prose].isSpecific() {
		return
	}
	words := text.Words(t.records[prose].Problem)
	for at, word := range words {
		for _, failure := range t.bySubject[word] {
			if t.speaksOfSubject(words, at, t.records[failure]) {
				t.tie(prose, failure)
			}
		}
	}
}

// tieByQuotation does nothing unless the two are a text and an error that the catalogue does not know.
func (t *ties) tieByQuotation(prose, failure int) {
	if !t.joinsByWords(prose) || isProse(t.records[failure]) {
		return
	}
	if t.records[failure].Trap == "" && t.space.Quotes(prose, failure) {
		t.tie(prose, failure)
	}
}

// speaksOfSubject is true if the words up to last name a wrong subcommand, or
// name a missing program and say that it is missing.
func (t *ties) speaksOfSubject(words []string, last int, failure *record.Record) bool {
	subject := text.Words(failure.Subject)
	first := max(0, last+1-len(subject))
	if !slices.Equal(words[first:last+1], subject) {
		return false
	}
	trap := t.Knowledge.Trap(failure.Trap)
	if trap == nil || !trap.Environment {
		return len(subject) > 1 && failure.Command != ""
	}
	const reach = 4 // words to each side
	nearby := words[max(0, last-reach):min(len(words), last+reach+1)]
	return slices.ContainsFunc(nearby, t.meansMissing)
}

func (t *ties) meansMissing(word string) bool {
	return word == "path" || text.List("ausente instalar").Has(t.Knowledge.Concept(word))
}
