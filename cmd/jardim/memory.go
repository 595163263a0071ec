package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// A run makes much garbage. Go would let it grow in proportion to what is kept, which
// collects a small store's too often and doubles the memory of a large one.
const (
	garbageAllowed = 64 << 20
	leastGCPercent = 20
	smallestHeap   = 4 << 20 // that Go applies its percentage to
)

// paceCollector allows about the same amount of garbage after each collection.
func paceCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(gcPercentFor(live[0].Value.Uint64()))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{}) // runs after the next one
}

func gcPercentFor(live uint64) int {
	return max(leastGCPercent, int(100*garbageAllowed/max(live, smallestHeap)))
}
