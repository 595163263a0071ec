package cluster

import (
	"runtime"
	"sync"
)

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

// inParallel visits 0..n-1 on every core. worker is called once for each, so
// that it can own scratch memory.
func inParallel(n int, worker func() func(i int)) {
	const stride = 64
	cores := min(runtime.GOMAXPROCS(0), 1+n/stride)
	var wait sync.WaitGroup
	for core := range cores {
		wait.Go(func() {
			visit := worker()
			for start := core * stride; start < n; start += cores * stride {
				for i := start; i < min(n, start+stride); i++ {
					visit(i)
				}
			}
		})
	}
	wait.Wait()
}
