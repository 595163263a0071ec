package main

import "testing"

func TestGarbageStaysLevelUntilTheHeapIsLarge(t *testing.T) {
	for megabytes, want := range map[uint64]int{0: 1600, 64: 100, 256: 25, 4000: 20} {
		if got := gcPercentFor(megabytes << 20); got != want {
			t.Errorf("%d MB: got %d%%, want %d%%", megabytes, got, want)
		}
	}
}
