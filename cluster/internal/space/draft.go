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

// The most that each kind of term can add to a similarity. Words and letters add up to more than 1, so that the best
// threshold is the default of `limite`.
const (
	wordShare   = 0.72
	letterShare = 0.36
	trapShare   = 0.24 // below the default threshold, so a shared trap alone joins nothing
	trapPenalty = 0.3  // subtracted if two texts are about different traps
)

// A floor is added to a vector's squared length. It lowers the similarity of very short texts, for which two shared
// words are weak evidence.
const (
	wordFloor   = 20
	letterFloor = 100
)

const stride = 64 // texts that a goroutine takes at a time

// Draft holds the terms of the texts before they are weighted.
type Draft struct {
	records        []*record.Record
	texts          []int
	vocabulary     *terms.Vocabulary
	words, letters termVectors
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
		words:      termVectors{share: wordShare, floor: wordFloor, vectors: make([]vector.Vector, len(records))},
		letters:    termVectors{share: letterShare, floor: letterFloor, vectors: make([]vector.Vector, len(records))},
		traps:      map[string]vector.Term{},
		votes:      map[int]vote{},
	}
	for _, i := range texts {
		d.words.vectors[i] = d.vocabulary.Read(records[i].Problem, records[i].Fix)
	}
	parallel.Each(len(texts), stride, func() func(int) {
		reader := terms.NewRunReader(base)
		return func(at int) {
			if r := records[texts[at]]; r.Kind != record.Error { // errors are matched only by their words
				d.letters.vectors[texts[at]] = reader.Read(r.Problem, r.Fix)
			}
		}
	})
	return d
}

// Vote records that a text mentions a trap, with a strength from 0 to 1. Texts that mention the same trap become more
// similar. Two texts with sure votes for different traps become less similar.
func (d *Draft) Vote(text int, trap string, strength float32, sure bool) {
	term, known := d.traps[trap]
	if !known {
		term = vector.Term(len(d.traps))
		d.traps[trap] = term
	}
	d.votes[text] = vote{trap: term, strength: strength, sure: sure}
}

// Weigh weights each term by its rarity among the texts, and lowers the terms that are common within one project. The
// draft cannot be used afterwards.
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
	parallel.For(len(d.texts), func(at int) { s.Vectors[d.texts[at]] = d.concatenate(d.texts[at], s) })
	return s
}

func (d *Draft) wordWeights() []float32 {
	d.words.count(d.texts, len(d.vocabulary.Terms))
	d.fixSpelling()
	weights := make([]float32, len(d.vocabulary.Terms))
	for term, info := range d.vocabulary.Terms {
		// Without the square root, a shared name (rare) would outweigh a shared cause (common).
		weights[term] = info.Weight * 2 * sqrt(d.rarity(float32(d.words.frequency[term])+info.Prior))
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

func (d *Draft) rarity(frequency float32) float32 {
	return float32(math.Log(float64((float32(len(d.texts)) + terms.PriorTexts) / frequency)))
}

func (d *Draft) fixSpelling() {
	words := &d.words
	fixed := d.vocabulary.Misspellings(words.frequency)
	for _, i := range d.texts {
		changed := false
		for at, e := range words.vectors[i] {
			if !words.isUnique(e) {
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

// concatenate returns one vector with a text's words, trap and letter runs. Terms that no other text has are dropped,
// since they only affect the length, which is already applied. An error keeps such words, because Quotes needs them.
func (d *Draft) concatenate(text int, s *Space) vector.Vector {
	words, letters := d.words.vectors[text], slices.DeleteFunc(d.letters.vectors[text], d.letters.isUnique)
	if d.records[text].Kind != record.Error {
		words = slices.DeleteFunc(words, d.words.isUnique)
	}
	whole := append(make(vector.Vector, 0, len(words)+len(letters)+3), words...)
	v, voted := d.votes[text]
	trap := v.trap + vector.Term(len(s.terms))
	if voted {
		whole = append(whole, vector.Entry{Term: trap, Weight: sqrt(v.strength * trapShare)})
	}
	for _, run := range letters {
		whole = append(whole, vector.Entry{Term: run.Term + vector.Term(s.Indexed()), Weight: run.Weight})
	}
	if v.sure { // Against lowers the similarity of any two sure texts; a shared trap cancels that
		penalty := sqrt(v.strength * trapPenalty)
		whole = append(whole,
			vector.Entry{Term: vector.Term(s.Indexed()+terms.Runs) + v.trap, Weight: penalty},
			vector.Entry{Term: vector.Against, Weight: penalty})
	}
	d.letters.vectors[text] = nil
	return whole
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
