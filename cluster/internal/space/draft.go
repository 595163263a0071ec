package space

import (
	"math"
	"slices"
	"sync"

	"jardim/cluster/internal/terms"
	"jardim/cluster/internal/vector"
	"jardim/internal/base/parallel"
	"jardim/internal/knowledge"
	"jardim/internal/model/record"
)

// What each way of comparing can add to a similarity. Words and letters add up
// to more than 1, which puts the best threshold at the default of `limite`.
const (
	wordShare   = 0.72
	letterShare = 0.36
	trapShare   = 0.24 // under the default threshold: a trap alone joins nothing
	trapDissent = 0.3  // taken away
)

// Floors are added to the square of a vector's length: two words in common
// prove little even if they are all there is.
const (
	wordFloor   = 20
	letterFloor = 100
)

const stride = 64 // texts that a core takes at a time

// Draft is texts that have been read, and not yet weighed against each other.
type Draft struct {
	records        []*record.Record
	texts          []int
	vocabulary     *terms.Vocabulary
	words, letters view
	traps          map[string]vector.Term
	votes          map[int]vote // by text
}

type vote struct {
	trap     vector.Term
	strength float32
	sure     bool
}

// Read finds the terms of the records whose positions are in texts.
func Read(base *knowledge.Base, records []*record.Record, texts []int) *Draft {
	d := &Draft{
		records:    records,
		texts:      texts,
		vocabulary: terms.NewVocabulary(base),
		words:      view{share: wordShare, floor: wordFloor, vectors: make([]vector.Vector, len(records))},
		letters:    view{share: letterShare, floor: letterFloor, vectors: make([]vector.Vector, len(records))},
		traps:      map[string]vector.Term{},
		votes:      map[int]vote{},
	}
	for _, i := range texts {
		d.words.vectors[i] = d.vocabulary.Read(records[i].Problem, records[i].Fix)
	}
	parallel.Each(len(texts), stride, func() func(int) {
		speller := terms.NewSpeller(base)
		return func(at int) {
			if r := records[texts[at]]; r.Kind != record.Error { // an error is found by who quotes its words
				d.letters.vectors[texts[at]] = speller.Read(r.Problem, r.Fix)
			}
		}
	})
	return d
}

// Vote makes a text more like the others that speak of a trap, with a strength from 0 to 1.
// Two texts that are each surely about a trap of their own become less alike.
func (d *Draft) Vote(text int, trap string, strength float32, sure bool) {
	term, known := d.traps[trap]
	if !known {
		term = vector.Term(len(d.traps))
		d.traps[trap] = term
	}
	d.votes[text] = vote{trap: term, strength: strength, sure: sure}
}

// Weigh weighs terms by how rare they are among these texts, and down where
// they are a project's own vocabulary. It uses the draft up.
func (d *Draft) Weigh() *Space {
	byProject := map[string][]int{}
	for _, i := range d.texts {
		project := d.records[i].Project
		byProject[project] = append(byProject[project], i)
	}
	var letters sync.WaitGroup
	letters.Go(func() { d.letters.weigh(byProject, d.letterWeights()) })
	d.words.weigh(byProject, d.wordWeights())
	letters.Wait()

	s := &Space{Vectors: d.words.vectors, terms: d.vocabulary.Terms, traps: len(d.traps)}
	parallel.For(len(d.texts), func(at int) { s.Vectors[d.texts[at]] = d.joined(d.texts[at], s) })
	return s
}

func (d *Draft) wordWeights() []float32 {
	d.words.count(d.texts, len(d.vocabulary.Terms))
	d.mendSpelling()
	weights := make([]float32, len(d.vocabulary.Terms))
	for term, info := range d.vocabulary.Terms {
		// The root keeps a shared name, which is rare, from outweighing a shared cause, which is not.
		weights[term] = info.Weight * 2 * root(d.rarity(float32(d.words.frequency[term])+info.Prior))
	}
	return weights
}

func (d *Draft) letterWeights() []float32 {
	d.letters.count(d.texts, terms.Runs)
	weights := make([]float32, terms.Runs)
	for term, frequency := range d.letters.frequency {
		if frequency > 0 {
			weights[term] = d.rarity(float32(frequency + 1))
		}
	}
	return weights
}

func (d *Draft) rarity(holders float32) float32 {
	return float32(math.Log(float64((float32(len(d.texts)) + terms.PriorTexts) / holders)))
}

func (d *Draft) mendSpelling() {
	words := &d.words
	fixed := d.vocabulary.Misspellings(words.frequency)
	for _, i := range d.texts {
		changed := false
		for at, e := range words.vectors[i] {
			if !words.isLone(e) {
				continue
			}
			if right, found := fixed[e.Term]; found {
				words.vectors[i][at].Term = right
				words.frequency[right]++
				changed = true
			}
		}
		if changed {
			words.vectors[i] = vector.Of(words.vectors[i])
		}
	}
}

// joined puts a text's words, trap and letters end to end. The terms of one text have done their
// work of lengthening it, and go; an error keeps them, for Quotes to see what is not quoted.
func (d *Draft) joined(text int, s *Space) vector.Vector {
	words, letters := d.words.vectors[text], slices.DeleteFunc(d.letters.vectors[text], d.letters.isLone)
	if d.records[text].Kind != record.Error {
		words = slices.DeleteFunc(words, d.words.isLone)
	}
	whole := append(make(vector.Vector, 0, len(words)+len(letters)+3), words...)
	v, voted := d.votes[text]
	trap := v.trap + vector.Term(len(s.terms))
	if voted {
		whole = append(whole, vector.Entry{Term: trap, Weight: root(v.strength * trapShare)})
	}
	for _, run := range letters {
		whole = append(whole, vector.Entry{Term: run.Term + vector.Term(s.Indexed()), Weight: run.Weight})
	}
	if v.sure { // any two such votes count against, and two for one trap make up for that
		dissent := root(v.strength * trapDissent)
		whole = append(whole,
			vector.Entry{Term: vector.Term(s.Indexed()+terms.Runs) + v.trap, Weight: dissent},
			vector.Entry{Term: vector.Against, Weight: dissent})
	}
	d.letters.vectors[text] = nil
	return whole
}

func root(x float32) float32 { return float32(math.Sqrt(float64(x))) }
