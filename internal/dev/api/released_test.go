package main

import (
	"os"
	"testing"
)

const repository = "../../.."

// loadToday loads the working tree. It also reads the folders that the go command did, because the test cache sees
// only what this process opens, and would otherwise repeat an old result after a change to them.
func loadToday(t *testing.T) module {
	t.Helper()
	today, err := load(repository)
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range today.folders {
		if _, err := os.ReadDir(folder); err != nil {
			t.Fatal(err)
		}
	}
	return today
}

func TestReleasedAPIHolds(t *testing.T) {
	listing, err := os.ReadFile("testdata/released.txt")
	if err != nil {
		t.Fatal(err)
	}
	if len(parseListing(string(listing))) == 0 {
		t.Fatal(listingFile, "lists nothing")
	}
	for _, broken := range check(string(listing), loadToday(t)) {
		t.Errorf("%s, %v", listingFile, broken)
	}
}
