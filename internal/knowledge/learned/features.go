// Package learned is the linear classifier that decides whether a message is a correction. Its features are hashed,
// so its weights contain no text. internal/dev/train produces the weights.
package learned

import (
	"math/bits"
	"strconv"
	"strings"

	"jardim/internal/base/text"
)

const (
	// Buckets is the number of values that features are hashed into.
	Buckets = 1 << 16

	shortestRun, longestRun = 3, 5
	openingWords            = 3
)

// Message is the classifier's input, as prepared by knowledge.Base.Candidate.
type Message struct {
	Words []string // the first words that the user typed, folded
	Signs []string // other features: the cues' verdict and the message's context
	Cues  int      // the cues' score, adjusted for the context
}

// Features holds a message's hashed features. No bucket is repeated within a field.
type Features struct {
	Words, Letters []uint16 // each is scaled to unit length, however long the message is
	Signs          []uint16
	Cues           float64
}

// Features hashes a message.
func (m Message) Features() Features {
	const cueRange = 6
	f := Features{Cues: float64(min(max(m.Cues, -cueRange), cueRange)) / cueRange}
	var words, letters, signs bucketSet
	const runsInAWord = 12
	words.found = make([]uint16, 0, 2*len(m.Words))
	letters.found = make([]uint16, 0, runsInAWord*len(m.Words))
	ofWord, ofPair, ofOpening, ofRun := text.Begin("word"), text.Begin("pair"), text.Begin("opening"), text.Begin("run")
	line := " " + strings.Join(m.Words, " ") + " "
	previous, start := "", 0
	for at, word := range m.Words {
		words.add(ofWord.Add(word))
		words.add(ofPair.Add(previous).Add(" ").Add(word))
		if at <= openingWords {
			words.add(ofOpening.Add(word))
		}
		previous = word
		end := start + len(" ") + len(word)
		letters.addRuns(ofRun, line[start:end+len(" ")])
		start = end
	}
	signs.add(text.Begin("length").Add(strconv.Itoa(bits.Len(uint(len(line) - len("  "))))))
	for _, sign := range m.Signs {
		signs.add(text.Begin("sign").Add(sign))
	}
	f.Words, f.Letters, f.Signs = words.found, letters.found, signs.found
	return f
}

// bucketSet lists each bucket once.
type bucketSet struct {
	seen  [Buckets / 64]uint64
	found []uint16
}

func (s *bucketSet) add(feature text.Partial) {
	b := uint16(feature.End() >> 48)
	if bit := uint64(1) << (b % 64); s.seen[b/64]&bit == 0 {
		s.seen[b/64] |= bit
		s.found = append(s.found, b)
	}
}

// addRuns adds the runs of letters of a word that has a space on each side.
func (s *bucketSet) addRuns(kind text.Partial, padded string) {
	for size := shortestRun; size <= longestRun; size++ {
		for from := 0; from+size <= len(padded); from++ {
			s.add(kind.Add(padded[from : from+size]))
		}
	}
}
