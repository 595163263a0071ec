// Package learned is the linear classifier that tells a correction from any other message. Its features are hashed,
// so its weights hold no text. internal/dev/train makes them.
package learned

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"jardim/internal/base/text"
)

const (
	// Buckets is how many features there are room for.
	Buckets = 1 << 16

	shortestRun, longestRun = 3, 5
	openingWords            = 3
)

// Message is what is known of one, once it has passed the vetoes.
type Message struct {
	Words []string // the person's own, folded, from its start
	Signs []string // all else: what the cues make of it, and what came with it
	Cues  int      // the cues' score, with what came just before
}

// Features is a message as the classifier sees it. The buckets in each part are sorted and distinct.
type Features struct {
	Words, Letters []uint16 // each part is scaled to one length, whatever the message's
	Signs          []uint16
	Cues           float64
}

// Features hashes a message.
func (m Message) Features() Features {
	const cueRange = 6
	f := Features{Cues: float64(min(max(m.Cues, -cueRange), cueRange)) / cueRange}
	previous := ""
	for at, word := range m.Words {
		f.Words = append(f.Words, bucket("word", word), bucket("pair", previous+" "+word))
		if at <= openingWords {
			f.Words = append(f.Words, bucket("opening", word))
		}
		previous = word
		padded := " " + word + " "
		for size := shortestRun; size <= longestRun; size++ {
			for from := 0; from+size <= len(padded); from++ {
				f.Letters = append(f.Letters, bucket("run", padded[from:from+size]))
			}
		}
	}
	f.Signs = append(f.Signs, bucket("length", strconv.Itoa(bits.Len(uint(len(strings.Join(m.Words, " ")))))))
	for _, sign := range m.Signs {
		f.Signs = append(f.Signs, bucket("sign", sign))
	}
	for _, part := range []*[]uint16{&f.Words, &f.Letters, &f.Signs} {
		slices.Sort(*part)
		*part = slices.Compact(*part)
	}
	return f
}

func bucket(kind, feature string) uint16 { return uint16(text.Hash(kind, feature) >> 48) }
