package propose

import (
	"slices"
	"strings"
)

// index finds, among many texts, the few that may hold a word. A run has
// hundreds of drafts to replay, and cannot search every text for each.
type index[T any] struct {
	items   []T
	words   []string // in lower case, each once
	holders [][]int32
}

func newIndex[T any](items []T, textOf func(T) string) *index[T] {
	x := &index[T]{items: items}
	positions := map[string]int{}
	for i, item := range items {
		for word := range strings.FieldsFuncSeq(strings.ToLower(textOf(item)), isNoLetter) {
			if len(word) < shortestWord {
				continue
			}
			at, known := positions[word]
			if !known {
				at = len(x.words)
				positions[word] = at
				x.words = append(x.words, word)
				x.holders = append(x.holders, nil)
			}
			if held := x.holders[at]; len(held) == 0 || held[len(held)-1] != int32(i) {
				x.holders[at] = append(held, int32(i))
			}
		}
	}
	return x
}

const shortestWord = 2

func isNoLetter(r rune) bool { return r < 'a' || r > 'z' }

// holding returns, in order, the items that may hold any of the keywords. With none, that is all of them.
func (x *index[T]) holding(keywords ...string) []int32 {
	var found []int32
	for _, keyword := range keywords {
		part := longestWord(keyword)
		if len(part) < shortestWord {
			return x.all()
		}
		for at, word := range x.words {
			if strings.Contains(word, part) {
				found = append(found, x.holders[at]...)
			}
		}
	}
	if len(keywords) == 0 {
		return x.all()
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func (x *index[T]) all() []int32 {
	all := make([]int32, len(x.items))
	for i := range all {
		all[i] = int32(i)
	}
	return all
}

func longestWord(keyword string) (longest string) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(keyword), isNoLetter) {
		if len(word) > len(longest) {
			longest = word
		}
	}
	return longest
}
