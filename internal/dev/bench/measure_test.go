//go:build unix

package main

import (
	"testing"
	"time"
)

func TestMiddleTakesTheMedianTimeAndTheWorstMemory(t *testing.T) {
	got := middle([]cost{{9 * time.Second, 10}, {time.Second, 70}, {2 * time.Second, 20}})
	if got.String() != "2.00 s, 70 MB" {
		t.Errorf("got %s", got)
	}
}
