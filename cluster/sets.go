package cluster

// sets is a union-find whose roots are the smallest members, so the order of
// the unions does not matter.
type sets []int

func newSets(n int) sets {
	s := make(sets, n)
	for i := range s {
		s[i] = i
	}
	return s
}

func (s sets) find(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s sets) union(a, b int) {
	a, b = s.find(a), s.find(b)
	s[max(a, b)] = min(a, b)
}

// joinByKey unites i with the first position that had the same key.
func (s sets) joinByKey(first map[string]int, key string, i int) {
	if earlier, seen := first[key]; seen {
		s.union(earlier, i)
	} else {
		first[key] = i
	}
}

// stride is how many records a core takes at a time.
const stride = 64
