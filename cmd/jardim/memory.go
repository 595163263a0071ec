package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// A run makes much garbage. Go would let it grow in proportion to what is kept, which
// collects a small store's too often and doubles the memory of a large one.
const (
	leastGarbage, mostGarbage = 64 << 20, 96 << 20
	ampleHeap                 = 192 << 20 // with its garbage; a larger one is allowed only the least
	leastGCPercent            = 20
	smallestHeap              = 4 << 20 // that Go applies its percentage to
)

// paceCollector allows about the same amount of garbage after each collection.
func paceCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(gcPercentFor(live[0].Value.Uint64()))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{}) // runs after the next one
}

func gcPercentFor(live uint64) int {
	garbage := min(max(leastGarbage, ampleHeap-min(live, ampleHeap)), mostGarbage)
	return max(leastGCPercent, int(100*garbage/max(live, smallestHeap)))
}
