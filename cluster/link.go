package cluster

import (
	"maps"
	"slices"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// linkTextsToErrors joins lessons and corrections to the errors that they describe.
func (g *grouping) linkTextsToErrors() {
	l := newLinker(g)
	for i := range g.records {
		if g.usesSimilarity(i) {
			l.linkByTrap(i)
			l.linkBySubject(i)
		}
	}
	l.linkBestCandidates()
	for _, e := range g.edges {
		l.linkByQuotation(e.A, e.B)
		l.linkByQuotation(e.B, e.A)
	}
	for i, r := range g.records {
		if cited, found := g.byID[r.Evidence]; found {
			g.sets.Union(i, cited)
			g.linked[i] = true
		}
	}
}

// linker links each set of texts to at most one error. Otherwise a set would join unrelated errors to each other.
type linker struct {
	*grouping
	byTrap     map[string]int   // the first error of each trap and subject
	bySubject  map[string][]int // the errors in byTrap that have a subject, by its last word
	hasError   map[int]bool     // the roots of the sets that are already linked
	fromModel  map[int]bool     // the roots of the sets that contain one of modelSets
	candidates map[int][]int    // by error, the texts that mention its trap without quoting it
}

func newLinker(g *grouping) *linker {
	l := &linker{
		grouping:   g,
		byTrap:     map[string]int{},
		bySubject:  map[string][]int{},
		hasError:   map[int]bool{},
		fromModel:  map[int]bool{},
		candidates: map[int][]int{},
	}
	for _, part := range g.modelSets {
		l.fromModel[g.sets.Find(part[0])] = true
	}
	for i, r := range g.records {
		if _, seen := l.byTrap[r.Signature]; seen || r.Trap == "" {
			continue
		}
		l.byTrap[r.Signature] = i
		if words := text.Words(r.Subject); len(words) > 0 {
			last := words[len(words)-1]
			l.bySubject[last] = append(l.bySubject[last], i)
		}
	}
	return l
}

func (l *linker) link(prose, failure int) {
	from, to := l.sets.Find(prose), l.sets.Find(failure)
	if l.hasError[from] || from != to && l.fromModel[from] && l.fromModel[to] {
		return
	}
	l.sets.Union(prose, failure)
	l.fromModel[l.sets.Find(prose)] = l.fromModel[from] || l.fromModel[to]
	l.hasError[l.sets.Find(prose)] = true
	l.linked[prose] = true
}

func (l *linker) linkByTrap(prose int) {
	mention := l.mentions[prose]
	if mention.strength < minStrength {
		return
	}
	match := mention.matches[0]
	failure, found := l.byTrap[match.Key()]
	switch {
	case !found, match.Trap.Broad && match.Subject == "":
	case mention.quotes:
		l.link(prose, failure)
	default:
		l.candidates[failure] = append(l.candidates[failure], prose)
	}
}

// linkBestCandidates links each error to the one set of texts that mentions its trap most strongly. Linking
// every such set would merge texts that are not similar. A set counts only if at least half of its texts mention
// the trap.
func (l *linker) linkBestCandidates() {
	size := make([]int, len(l.records))
	for i := range l.records {
		size[l.sets.Find(i)]++
	}
	for _, failure := range slices.Sorted(maps.Keys(l.candidates)) {
		strength, mentions, best := map[int]float32{}, map[int]int{}, -1
		for _, prose := range l.candidates[failure] {
			set := l.sets.Find(prose)
			strength[set] += l.mentions[prose].strength
			mentions[set]++
			isFree := !l.hasError[set] && 2*mentions[set] >= size[set]
			if isFree && (best < 0 || strength[set] > strength[l.sets.Find(best)]) {
				best = prose
			}
		}
		if best >= 0 {
			l.link(best, failure)
		}
	}
}

func (l *linker) linkBySubject(prose int) {
	if len(l.bySubject) == 0 || l.mentions[prose].isSpecific() {
		return
	}
	words := text.Words(l.records[prose].Problem)
	for at, word := range words {
		for _, failure := range l.bySubject[word] {
			if l.mentionsSubject(words, at, l.records[failure]) {
				l.link(prose, failure)
			}
		}
	}
}

// linkByQuotation links a text to an error that it quotes, if the error has no trap.
func (l *linker) linkByQuotation(prose, failure int) {
	if !l.usesSimilarity(prose) || isProse(l.records[failure]) {
		return
	}
	if l.records[failure].Trap == "" && l.space.Quotes(prose, failure) {
		l.link(prose, failure)
	}
}

// mentionsSubject reports whether the words that end at index last name the error's subject: a wrong subcommand, or a
// missing program with a word for "missing" nearby.
func (l *linker) mentionsSubject(words []string, last int, failure *record.Record) bool {
	subject := text.Words(failure.Subject)
	first := max(0, last+1-len(subject))
	if !slices.Equal(words[first:last+1], subject) {
		return false
	}
	trap := l.Knowledge.Trap(failure.Trap)
	if trap == nil || !trap.Environment {
		return len(subject) > 1 && failure.Command != ""
	}
	const reach = 4 // words to each side
	nearby := words[max(0, last-reach):min(len(words), last+reach+1)]
	return slices.ContainsFunc(nearby, l.meansMissing)
}

func (l *linker) meansMissing(word string) bool {
	return word == "path" || text.List("ausente instalar").Has(l.Knowledge.Concept(word))
}
