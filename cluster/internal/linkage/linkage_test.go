package linkage

import (
	"slices"
	"testing"

	"jardim/cluster/internal/vector"
	"jardim/internal/base/sets"
)

// vectorOf makes each letter a term, so that a letter in common is a similarity of 0.25.
func vectorOf(letters string) vector.Vector {
	var entries []vector.Entry
	for _, letter := range letters {
		entries = append(entries, vector.Entry{Term: vector.Term(letter), Weight: 0.5})
	}
	return vector.Of(entries)
}

func TestJoin(t *testing.T) {
	for name, c := range map[string]struct {
		texts     []string
		seed      []int
		threshold float32
		roots     []int
	}{
		"at the threshold":       {[]string{"ab", "ab"}, nil, 0.5, []int{0, 0}},
		"below it":               {[]string{"ab", "ab"}, nil, 0.51, []int{0, 1}},
		"no chain":               {[]string{"abc", "abcde", "def"}, nil, 0.3, []int{0, 0, 2}},
		"alike on average":       {[]string{"abc", "abcde", "cde"}, nil, 0.5, []int{0, 0, 0}},
		"two grown sets":         {[]string{"abc", "abc", "cde", "cde"}, nil, 0.25, []int{0, 0, 0, 0}},
		"a closer set is first":  {[]string{"abcde", "abcdefghi", "fghixyz", "xyz"}, nil, 0.3, []int{0, 0, 2, 2}},
		"seeded, in other words": {[]string{"a", "b"}, []int{0, 1}, 0.5, []int{0, 0}},
		"a seed is judged whole": {[]string{"ab", "cd", "ab"}, []int{0, 1}, 0.5, []int{0, 0, 2}},
	} {
		var vectors []vector.Vector
		var texts []int
		for i, letters := range c.texts {
			vectors = append(vectors, vectorOf(letters))
			texts = append(texts, i)
		}
		joined := sets.New(len(texts))
		links := New(joined, vectors)
		links.Seed(c.seed)
		links.Join(vector.Nearest(vectors, texts, 'z'+1), c.threshold)

		var roots []int
		for i, letters := range c.texts {
			roots = append(roots, joined.Find(i))
			if !slices.Equal(vectors[i], vectorOf(letters)) {
				t.Errorf("%s: the vector of %q was changed", name, letters)
			}
		}
		if !slices.Equal(roots, c.roots) {
			t.Errorf("%s: got %v, want %v", name, roots, c.roots)
		}
	}
}
