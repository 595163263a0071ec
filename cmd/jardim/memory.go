package main

import (
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// A run makes much garbage. Go would let it grow in proportion to what is kept, which
// collects a small store's too often and doubles the memory of a large one.
const (
	garbageAllowed = 64 << 20
	heapAllowed    = 160 << 20 // which most runs never reach
	leastGCPercent = 20
	smallestHeap   = 4 << 20 // that Go applies its percentage to
)

// paceCollector allows about the same amount of garbage after each collection. It goes by the clock:
// a cleanup that a collection sets off may wait for as long as every core is busy.
func paceCollector() {
	const interval = 10 * time.Millisecond
	percent := gcPercentFor(0)
	debug.SetGCPercent(percent)
	go func() {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		for range time.Tick(interval) {
			metrics.Read(live)
			if fitting := gcPercentFor(live[0].Value.Uint64()); fitting != percent {
				percent = fitting
				debug.SetGCPercent(percent)
			}
		}
	}()
}

func gcPercentFor(live uint64) int {
	goal := max(heapAllowed, live+garbageAllowed)
	return max(leastGCPercent, int(100*(goal-live)/max(live, smallestHeap)))
}
