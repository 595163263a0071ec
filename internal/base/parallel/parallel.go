// Package parallel shares a loop among the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each visits 0..n-1, stride at a time and roughly in order. worker is called
// once for each core, so that it can own scratch memory.
func Each(n, stride int, worker func() func(i int)) {
	var next atomic.Int64
	var wait sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), (n+stride-1)/stride) {
		wait.Go(func() {
			visit := worker()
			for end := 0; end < n; {
				end = int(next.Add(int64(stride)))
				for i := end - stride; i < min(end, n); i++ {
					visit(i)
				}
			}
		})
	}
	wait.Wait()
}

// For visits 0..n-1. It takes several at a time from a long loop, whose visits are likely to be short.
func For(n int, visit func(i int)) {
	const longLoop = 2000
	Each(n, 1+n/longLoop, func() func(int) { return visit })
}
