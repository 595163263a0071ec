package vector

import (
	"slices"
	"testing"
)

func TestOfSortsAndKeepsTheHighestWeight(t *testing.T) {
	got := Of([]Entry{{7, 0.5}, {2, 1}, {7, 2}, {2, 0.5}, {4, 1}})
	if want := (Vector{{2, 1}, {4, 1}, {7, 2}}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if !got.Has(4) || got.Has(5) {
		t.Errorf("has 4: %v, has 5: %v", got.Has(4), got.Has(5))
	}
}

func TestDot(t *testing.T) {
	for _, c := range []struct {
		a, b Vector
		want float32
	}{
		{nil, Vector{{1, 1}}, 0},
		{Vector{{1, 1}, {3, 1}}, Vector{{2, 1}, {4, 1}}, 0},
		{Vector{{1, 9}, {2, 2}, {5, 3}}, Vector{{2, 4}, {3, 9}, {5, 0.5}}, 9.5},
	} {
		if Dot(c.a, c.b) != c.want || Dot(c.b, c.a) != c.want {
			t.Errorf("%v · %v = %v, want %v", c.a, c.b, Dot(c.a, c.b), c.want)
		}
	}
}
