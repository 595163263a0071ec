package vector

import (
	"slices"
	"testing"
)

func entry(term Term, weight float32) Entry {
	return Entry{Term: term, Weight: weight}
}

func edgesOf(vectors []Vector) []Edge {
	var texts []int
	for i := range vectors {
		texts = append(texts, i)
	}
	return Nearest(vectors, texts, 3)
}

func TestEdgesComeOnceAndStrongestFirst(t *testing.T) {
	got := edgesOf([]Vector{
		{entry(0, 0.5)},
		{entry(0, 0.5), entry(1, 0.5)},
		nil,
		{entry(0, 0.5), entry(1, 0.5), entry(2, 0.125)},
		{entry(2, 0.125)}, // too weak for an edge
	})
	if want := []Edge{{1, 3, 0.5}, {0, 1, 0.25}, {0, 3, 0.25}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestATextKeepsOnlyItsNearest(t *testing.T) {
	// Each text is stronger than the one before, so none picks the first.
	var vectors []Vector
	for i := range 30 {
		vectors = append(vectors, Vector{entry(0, float32(1+i))})
	}
	var got []int
	for _, e := range edgesOf(vectors) {
		if e.A == 0 {
			got = append(got, e.B)
		}
	}
	if want := []int{29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyARareTermReachesFarInTime(t *testing.T) {
	const last = 299
	vectors := slices.Repeat([]Vector{{entry(0, 0.25)}}, last+1)
	vectors[0] = Vector{entry(0, 0.25), entry(1, 0.5)}
	vectors[last] = vectors[0]
	edges := edgesOf(vectors)
	// The common term did not find this pair, but it counts in the similarity.
	if want := (Edge{0, last, 0.3125}); edges[0] != want {
		t.Errorf("the strongest is %v, want %v", edges[0], want)
	}
	for _, e := range edges[1:] {
		if e.B-e.A >= 100 {
			t.Fatalf("a common term led to %v", e)
		}
	}
}
