package replay

import (
	"iter"
	"math/bits"

	"jardim/internal/base/text"
)

// Index finds, among many texts, the few that may match. A run has hundreds
// of drafts to replay, and cannot search every text for each.
type Index struct{ blocks []block }

// block is a few texts that a sieve is held against at once.
type block struct {
	texts   []string       // in lower case
	holding [buckets]among // the texts that have a run of three bytes, by its bucket
}

// among has a bit for each text of a block.
type among uint16

const (
	textsInBlock = 16
	bucketBits   = 9
	buckets      = 1 << bucketBits
)

// NewIndex indexes the text of each item.
func NewIndex[T any](items []T, textOf func(T) string) Index {
	texts := make([]string, len(items))
	x := Index{blocks: make([]block, (len(items)+textsInBlock-1)/textsInBlock)}
	for i, item := range items {
		texts[i] = text.LowerASCII(textOf(item))
		b, own := &x.blocks[i/textsInBlock], among(1)<<(i%textsInBlock)
		b.texts = texts[i-i%textsInBlock : i+1]
		for bucket := range bucketsOf(texts[i]) {
			b.holding[bucket] |= own
		}
	}
	return x
}

// bucketsOf yields that of each run of three bytes. A text has all those of any part of it.
func bucketsOf(s string) iter.Seq[uint16] {
	const scatter = 0x9e3779b1
	return func(yield func(uint16) bool) {
		var run uint32
		for i := range len(s) {
			run = run<<8&0xffffff | uint32(s[i])
			if i >= 2 && !yield(uint16(run*scatter>>(32-bucketBits))) {
				return
			}
		}
	}
}

// Passing yields, in order, the positions of the items that a sieve lets through.
func (x Index) Passing(sieve *Sieve) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range x.blocks {
			b := &x.blocks[i]
			for left := sieve.sift(b, 1<<len(b.texts)-1); left != 0; left &= left - 1 {
				if !yield(i*textsInBlock + left.first()) {
					return
				}
			}
		}
	}
}

func (a among) first() int { return bits.TrailingZeros16(uint16(a)) }
