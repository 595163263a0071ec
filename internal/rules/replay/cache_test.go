package replay

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"jardim/internal/base/text"
)

// scanned returns what a word matches, up to a limit, and how many parts were read for it.
func scanned(cached *Results, word string, limit int, texts ...string) (found []string, opened int32) {
	var count atomic.Int32
	var parts []part[string]
	for _, each := range texts {
		parts = append(parts, newPart(text.Hash(each), func() []string {
			count.Add(1)
			return strings.Fields(each)
		}, itself))
	}
	s := search[string]{
		stamp:   text.Hash(word),
		filter:  func() filter { return filter{} },
		matches: func(item string) bool { return strings.HasPrefix(item, word) },
	}
	for i, at := range newCalls(parts, cached).scan(s) {
		found = append(found, strings.Fields(texts[i])[at])
		if len(found) == limit {
			break
		}
	}
	return found, count.Load()
}

func TestOnlyWhatIsNewIsSearchedAgain(t *testing.T) {
	var cached Results
	for i, step := range []struct {
		word   string
		limit  int
		parts  []string
		want   []string
		opened int32
	}{
		{"a", 1, []string{"b a1 a2", "a3"}, []string{"a1"}, 2},
		{"a", 1, []string{"b a1 a2", "a3"}, []string{"a1"}, 0},
		{"a", 9, []string{"b a1 a2", "a3"}, []string{"a1", "a2", "a3"}, 1},
		{"a", 9, []string{"b a1 a2", "a3"}, []string{"a1", "a2", "a3"}, 0},
		{"a", 9, []string{"a4", "a3", "b a1 a2"}, []string{"a4", "a3", "a1", "a2"}, 1},
		{"a", 9, []string{"b a1 a2 a5"}, []string{"a1", "a2", "a5"}, 1},
		{"b", 9, []string{"b a1 a2 a5"}, []string{"b"}, 1},
	} {
		got, opened := scanned(&cached, step.word, step.limit, step.parts...)
		if !slices.Equal(got, step.want) || opened != step.opened {
			t.Errorf("run %d: found %v in %d parts, want %v in %d", i, got, opened, step.want, step.opened)
		}
	}
}
