//go:build unix

package main

import (
	"testing"
	"time"
)

func TestSummariseTakesTheMedianTimeAndTheWorstMemory(t *testing.T) {
	got := summarise([]cost{
		{time: 9 * time.Second, megabytes: 10}, {time: time.Second, megabytes: 70},
		{time: 2 * time.Second, megabytes: 20},
	})
	if got.String() != "2.00 s, 70 MB" {
		t.Errorf("got %s", got)
	}
}
