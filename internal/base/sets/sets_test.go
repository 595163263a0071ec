package sets

import (
	"testing"
)

func TestRootsAreTheSmallestMembers(t *testing.T) {
	s := New(7)
	s.Union(4, 3)
	s.Union(1, 4)
	first := map[string]int{}
	s.JoinByKey(first, "a", 5)
	s.JoinByKey(first, "b", 6)
	s.JoinByKey(first, "a", 2)
	for i, want := range []int{0, 1, 2, 1, 1, 2, 6} {
		if got := s.Find(i); got != want {
			t.Errorf("the root of %d is %d, want %d", i, got, want)
		}
	}
}
