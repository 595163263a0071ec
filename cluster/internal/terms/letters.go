package terms

import (
	"strings"

	"jardim/cluster/internal/vector"
	"jardim/internal/base/text"
	"jardim/internal/knowledge"
)

const (
	runLength = 4 // runs of three to five letters did no better, at three times the cost
	runBits   = 18
	// Runs is the number of terms that runs of letters are hashed into.
	Runs = 1 << runBits
)

// RunReader splits texts into runs of letters. Runs match where stems do not: in compounds, identifiers, cognates and
// other languages. It is not safe for concurrent use.
type RunReader struct {
	base  *knowledge.Base
	words map[string][]vector.Entry
	found []vector.Entry
}

// NewRunReader returns a RunReader. It uses base only to find the ignored and weak words.
func NewRunReader(base *knowledge.Base) *RunReader {
	return &RunReader{base: base, words: map[string][]vector.Entry{}}
}

// Read returns the runs of a problem and its fix.
func (s *RunReader) Read(problem, fix string) vector.Vector {
	s.found = s.found[:0]
	s.readField(problem, 1)
	if fix != problem {
		s.readField(fix, fixWeight)
	}
	return vector.Of(s.found)
}

func (s *RunReader) readField(prose string, weight float32) {
	for written := range strings.FieldsFuncSeq(prose, text.IsSeparator) {
		runs, known := s.words[written]
		if !known {
			runs = s.runsOf(text.Fold(written))
			s.words[written] = runs
		}
		for _, run := range runs {
			s.found = append(s.found, vector.Entry{Term: run.Term, Weight: run.Weight * weight})
		}
	}
}

func (s *RunReader) runsOf(folded string) (runs []vector.Entry) {
	concept := s.base.Concept(folded)
	if concept == knowledge.Ignored || isQuantity(folded) {
		return nil
	}
	weight := float32(1)
	if concept == knowledge.Weak {
		weight = weakWeight
	}
	letters := []rune(" " + folded + " ")
	for at := 0; at+runLength <= len(letters); at++ {
		runs = append(runs, vector.Entry{Term: runTerm(letters[at : at+runLength]), Weight: weight})
	}
	return runs
}

func runTerm(run []rune) vector.Term {
	const goldenRatio = 0x9E3779B97F4A7C15
	var hash uint64
	for _, letter := range run {
		hash = (hash + uint64(letter)) * goldenRatio
	}
	return vector.Term(hash >> (64 - runBits))
}
