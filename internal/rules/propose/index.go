package propose

import (
	"slices"
	"strings"

	"jardim/internal/base/parallel"
)

// index finds, among many texts, the few that hold a word. A run has hundreds
// of drafts to replay, and cannot search every text for each.
type index[T any] struct {
	items    []T
	texts    []string // in lower case
	sketches []sketch
}

func newIndex[T any](items []T, textOf func(T) string) *index[T] {
	x := &index[T]{items: items, texts: make([]string, len(items)), sketches: make([]sketch, len(items))}
	const stride = 256
	parallel.Each(len(items), stride, func() func(int) {
		return func(i int) {
			x.texts[i] = strings.ToLower(textOf(items[i]))
			x.sketches[i] = sketchOf(x.texts[i])
		}
	})
	return x
}

// holding returns, in order, the items that may hold any of the keywords, in any case. With none, that is all of them.
func (x *index[T]) holding(keywords ...string) []T {
	if len(keywords) == 0 {
		return x.items
	}
	var found []int
	for _, keyword := range keywords {
		word := longestWord(keyword)
		wanted := sketchOf(word)
		for i := range x.sketches {
			if x.sketches[i].covers(&wanted) && strings.Contains(x.texts[i], word) {
				found = append(found, i)
			}
		}
	}
	slices.Sort(found)
	var items []T
	for _, i := range slices.Compact(found) {
		items = append(items, x.items[i])
	}
	return items
}

// longestWord leaves out blanks, quotes and operators, which a pattern sees otherwise than they were typed.
func longestWord(keyword string) (longest string) {
	isTyped := func(r rune) bool { return strings.ContainsRune(" \t\n;&|()'\"", r) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(keyword), isTyped) {
		if len(word) > len(longest) {
			longest = word
		}
	}
	return longest
}

// sketch has a bit for each run of three bytes in a text. A text has all the bits of any part of it.
type sketch [8]uint64

func sketchOf(s string) (k sketch) {
	const scatter = 0x9e3779b1
	for i := 0; i+3 <= len(s); i++ {
		run := uint32(s[i])<<16 | uint32(s[i+1])<<8 | uint32(s[i+2])
		bit := run * scatter >> 23 // one of 512
		k[bit/64] |= 1 << (bit % 64)
	}
	return k
}

func (k *sketch) covers(part *sketch) bool {
	for i := range k {
		if part[i]&^k[i] != 0 {
			return false
		}
	}
	return true
}
