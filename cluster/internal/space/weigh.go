package space

import (
	"math"
	"slices"

	"jardim/cluster/internal/terms"
	"jardim/cluster/internal/vector"
	"jardim/internal/knowledge"
	"jardim/internal/model/record"
)

const (
	loneWeight  = 0.6  // a term that no other text has
	projectDamp = 0.25 // for each doubling of a term's use within the project
	// floor is added to the square of every vector's length: two words in common
	// prove little even if they are all there is.
	floor = 20
)

// Draft is texts that have been read, and not yet weighed against each other.
type Draft struct {
	records    []*record.Record
	texts      []int
	vocabulary *terms.Vocabulary
	vectors    []vector.Vector
	frequency  []int32 // how many texts have each term
}

// Read finds the terms of the records whose positions are in texts.
func Read(base *knowledge.Base, records []*record.Record, texts []int) *Draft {
	d := &Draft{
		records:    records,
		texts:      texts,
		vocabulary: terms.NewVocabulary(base, len(texts)),
		vectors:    make([]vector.Vector, len(records)),
	}
	for _, i := range texts {
		d.vectors[i] = d.vocabulary.Read(records[i].Problem, records[i].Fix)
	}
	return d
}

// AddTrap gives a text the term of a trap that it speaks of.
func (d *Draft) AddTrap(text int, key string) {
	trap := vector.Entry{Term: d.vocabulary.Trap(key), Weight: 1}
	d.vectors[text] = vector.Of(append(d.vectors[text], trap))
}

// Weigh weighs terms by rarity, and down where they are a project's own
// vocabulary. It uses the draft up.
func (d *Draft) Weigh() *Space {
	d.frequency = make([]int32, len(d.vocabulary.Terms))
	d.count(d.texts, d.frequency)
	d.mendSpelling()
	d.weighByRarity()
	d.weighByProject()
	d.dropLoneTerms()
	return &Space{Vectors: d.vectors, terms: d.vocabulary.Terms}
}

func (d *Draft) count(texts []int, into []int32) {
	for _, i := range texts {
		for _, e := range d.vectors[i] {
			into[e.Term]++
		}
	}
}

func (d *Draft) isLone(term vector.Term) bool { return d.frequency[term] == 1 }

func (d *Draft) mendSpelling() {
	fixed := d.vocabulary.Misspellings(d.frequency)
	for _, i := range d.texts {
		changed := false
		for at, e := range d.vectors[i] {
			if !d.isLone(e.Term) {
				continue
			}
			if right, found := fixed[e.Term]; found {
				d.vectors[i][at].Term = right
				d.frequency[right]++
				changed = true
			}
		}
		if changed {
			d.vectors[i] = vector.Of(d.vectors[i])
		}
	}
}

func (d *Draft) weighByRarity() {
	texts := float32(len(d.texts)) + terms.PriorTexts
	for id := range d.vocabulary.Terms {
		info := &d.vocabulary.Terms[id]
		holders := float32(d.frequency[id]) + info.Prior
		info.Weight *= float32(math.Log(float64(texts / holders)))
		if d.isLone(vector.Term(id)) {
			info.Weight *= loneWeight
		}
	}
}

func (d *Draft) weighByProject() {
	byProject := map[string][]int{}
	for _, i := range d.texts {
		project := d.records[i].Project
		byProject[project] = append(byProject[project], i)
	}
	inProject := make([]int32, len(d.frequency))
	for _, own := range byProject {
		d.count(own, inProject)
		for _, i := range own {
			d.weighText(d.vectors[i], inProject)
		}
		// Clearing all of it would cost the whole vocabulary for each project.
		for _, i := range own {
			for _, e := range d.vectors[i] {
				inProject[e.Term] = 0
			}
		}
	}
}

// weighText gives a text its final weights, and a length of just under 1.
func (d *Draft) weighText(text vector.Vector, inProject []int32) {
	var squares float32
	for at, e := range text {
		share := float32(inProject[e.Term]) / float32(d.frequency[e.Term])
		doublings := float32(math.Log2(float64(max(1, inProject[e.Term]-1))))
		weight := e.Weight * d.vocabulary.Terms[e.Term].Weight / (1 + projectDamp*share*doublings)
		text[at].Weight = weight
		squares += weight * weight
	}
	length := float32(math.Sqrt(float64(squares + floor)))
	for at := range text {
		text[at].Weight /= length
	}
}

// dropLoneTerms removes the terms of one text, which have done their work of
// lengthening its vector. An error keeps them, for Quotes to see what is not quoted.
func (d *Draft) dropLoneTerms() {
	for _, i := range d.texts {
		if d.records[i].Kind != record.Error {
			d.vectors[i] = slices.DeleteFunc(d.vectors[i], func(e vector.Entry) bool { return d.isLone(e.Term) })
		}
	}
}
