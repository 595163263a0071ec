package cluster

import (
	"cmp"
	"math"
	"slices"
)

// How much each kind of term counts.
const (
	fixWeight     = 0.8  // against 1 for the symptom
	codeWeight    = 1.0  // an option or an error name, on top of its words
	trapWeight    = 1.0  // a trap of the catalogue
	pairWeight    = 0.4  // two neighbouring words
	synonymWeight = 0.5  // the exact word, on top of its concept
	weakWeight    = 0.3  // a word that every failure log is full of
	loneWeight    = 0.6  // a term that no other text has
	projectDamp   = 0.25 // for each doubling of a term's use within the project
)

// With few texts, counts say nothing of how common a word is, so every term
// starts as if it had been seen this often in priorTexts texts.
const (
	priorTexts   = 200
	rarePrior    = 1
	conceptPrior = 2
	commonPrior  = 12
)

// space holds a unit vector for each text, and nil for other records.
type space struct {
	terms   []termInfo
	vectors [][]weighted
}

func (g *grouping) readTexts(texts []int) *vocabulary {
	expected := min(len(texts)*8, 1<<16)
	v := &vocabulary{base: g.Knowledge, ids: make(map[string]term, expected), pairs: make(map[[2]term]term, expected), words: make(map[string]word, expected)}
	g.space = &space{vectors: make([][]weighted, len(g.records))}
	for _, i := range texts {
		g.space.vectors[i] = v.read(g.records[i])
	}
	return v
}

// weighTexts weighs terms by rarity, and down where they are a project's own vocabulary.
func (g *grouping) weighTexts(texts []int, v *vocabulary) {
	s := g.space
	for _, i := range texts {
		for _, match := range g.traps[i] {
			s.vectors[i] = merged(append(s.vectors[i], weighted{v.intern(termInfo{"!" + match.Key(), "", trapWeight, rarePrior}), 1}))
		}
	}
	s.terms = v.terms
	frequency := s.count(texts, make([]int32, len(s.terms)))
	if fixed := v.misspellings(frequency); len(fixed) > 0 {
		for _, i := range texts {
			changed := false
			for at, t := range s.vectors[i] {
				if right, found := fixed[t.term]; frequency[t.term] == 1 && found {
					s.vectors[i][at].term, changed = right, true
					frequency[right]++
				}
			}
			if changed {
				s.vectors[i] = merged(s.vectors[i])
			}
		}
	}
	for id := range s.terms {
		info := &s.terms[id]
		info.weight *= float32(math.Log(float64((float32(len(texts)) + priorTexts) / (float32(frequency[id]) + info.prior))))
		if frequency[id] == 1 {
			info.weight *= loneWeight
		}
	}
	byProject := map[string][]int{}
	for _, i := range texts {
		byProject[g.records[i].Project] = append(byProject[g.records[i].Project], i)
	}
	local := make([]int32, len(s.terms))
	for _, own := range byProject {
		s.count(own, local)
		for _, i := range own {
			s.weigh(s.vectors[i], local, frequency)
		}
		for _, i := range own {
			for _, t := range s.vectors[i] {
				local[t.term] = 0
			}
		}
	}
	// A term of one text has done its work, which was to lengthen that vector.
	for _, i := range texts {
		s.vectors[i] = slices.DeleteFunc(s.vectors[i], func(t weighted) bool { return frequency[t.term] == 1 && isProse(g.records[i]) })
	}
}

func (s *space) count(texts []int, into []int32) []int32 {
	for _, i := range texts {
		for _, t := range s.vectors[i] {
			into[t.term]++
		}
	}
	return into
}

func (s *space) weigh(vector []weighted, local, frequency []int32) {
	var squares float32
	for at, t := range vector {
		own := float32(local[t.term]) / float32(frequency[t.term])
		weight := t.weight * s.terms[t.term].weight / (1 + projectDamp*own*float32(math.Log2(float64(max(1, local[t.term]-1)))))
		vector[at].weight = weight
		squares += weight * weight
	}
	// Two words in common prove little even if they are all there is.
	const floor = 20
	length := float32(math.Sqrt(float64(squares + floor)))
	for at := range vector {
		vector[at].weight /= length
	}
}

func dot(a, b []weighted) (sum float32) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i].term < b[j].term:
			i++
		case a[i].term > b[j].term:
			j++
		default:
			sum += a[i].weight * b[j].weight
			i, j = i+1, j+1
		}
	}
	return sum
}

// quotes reports whether a text holds most of what an error says.
func (s *space) quotes(prose, failure int) bool {
	var whole, held float32
	words := 0
	for _, t := range s.vectors[failure] {
		if s.terms[t.term].shown == "" {
			continue
		}
		whole += t.weight * t.weight
		if _, found := slices.BinarySearchFunc(s.vectors[prose], t.term, func(w weighted, id term) int { return int(w.term - id) }); found {
			held += t.weight * t.weight
			words++
		}
	}
	return words >= 3 && held >= 0.7*whole
}

// summary returns the text nearest to the others, and the words that they most share.
func (s *space) summary(members []int) (typical int, words []string) {
	if len(members) == 1 {
		return members[0], nil
	}
	sum, holders := map[term]float32{}, map[term]int{}
	for _, i := range members {
		for _, t := range s.vectors[i] {
			sum[t.term] += t.weight
			holders[t.term]++
		}
	}
	best := float32(-1)
	for _, i := range members {
		var closeness float32
		for _, t := range s.vectors[i] {
			closeness += t.weight * (sum[t.term] - t.weight)
		}
		if closeness > best+1e-4 {
			typical, best = i, closeness
		}
	}
	shared := slices.DeleteFunc(slices.Clone(s.vectors[typical]), func(t weighted) bool {
		return holders[t.term] < max(2, len(members)/2) || s.terms[t.term].shown == ""
	})
	slices.SortStableFunc(shared, func(a, b weighted) int { return cmp.Compare(sum[b.term], sum[a.term]) })
	for _, t := range shared[:min(len(shared), 5)] {
		words = append(words, s.terms[t.term].shown)
	}
	return typical, slices.Compact(words)
}
