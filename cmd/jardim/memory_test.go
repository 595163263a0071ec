package main

import "testing"

func TestGarbageStaysLevelUntilTheHeapIsLarge(t *testing.T) {
	for megabytes, want := range map[uint64]int{0: 4000, 64: 150, 128: 50, 256: 25, 4000: 20} {
		if got := gcPercentFor(megabytes << 20); got != want {
			t.Errorf("%d MB: got %d%%, want %d%%", megabytes, got, want)
		}
	}
}
