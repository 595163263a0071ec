package replay

import (
	"iter"
	"math/bits"

	"jardim/internal/base/text"
)

// index finds, among many items, the few whose text may match. A run has hundreds
// of drafts to replay, and cannot search every text for each.
type index[T any] struct {
	items  []T
	blocks []block
}

// block is a few texts that are filtered at once.
type block struct {
	texts   []string         // in lower case
	holding [buckets]textSet // for each bucket, the texts that have one of its three-byte sequences
}

// textSet has a bit for each text of a block.
type textSet uint16

const (
	textsInBlock = 16
	bucketBits   = 9
	buckets      = 1 << bucketBits
)

func newIndex[T any](items []T, textOf func(T) string) index[T] {
	texts := make([]string, len(items))
	x := index[T]{items: items, blocks: make([]block, (len(items)+textsInBlock-1)/textsInBlock)}
	for i, item := range items {
		texts[i] = text.LowerASCII(textOf(item))
		b, own := &x.blocks[i/textsInBlock], textSet(1)<<(i%textsInBlock)
		b.texts = texts[i-i%textsInBlock : i+1]
		for bucket := range bucketsOf(texts[i]) {
			b.holding[bucket] |= own
		}
	}
	return x
}

// bucketsOf yields the bucket of each three-byte sequence. A text has all the buckets of any substring.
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

// find returns, in order, the positions of the items that pass a filter and match.
func (x index[T]) find(f *filter, matches func(T) bool) (found []int32) {
	for i := range x.blocks {
		b := &x.blocks[i]
		for left := f.passing(b, 1<<len(b.texts)-1); left != 0; left &= left - 1 {
			if at := i*textsInBlock + left.first(); matches(x.items[at]) {
				found = append(found, int32(at))
			}
		}
	}
	return found
}

func (s textSet) first() int { return bits.TrailingZeros16(uint16(s)) }
