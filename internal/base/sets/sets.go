// Package sets is a union-find.
package sets

// Sets is a union-find. A set's root is its smallest member, so the order of the unions does not matter.
type Sets []int

// New puts each of 0..n-1 in a set of its own.
func New(n int) Sets {
	s := make(Sets, n)
	for i := range s {
		s[i] = i
	}
	return s
}

// Find returns the root of i's set.
func (s Sets) Find(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// Union joins the sets of a and b.
func (s Sets) Union(a, b int) {
	a, b = s.Find(a), s.Find(b)
	s[max(a, b)] = min(a, b)
}

// JoinByKey unites i with the first position that had the same key.
func (s Sets) JoinByKey(first map[string]int, key string, i int) {
	if earlier, seen := first[key]; seen {
		s.Union(earlier, i)
	} else {
		first[key] = i
	}
}
