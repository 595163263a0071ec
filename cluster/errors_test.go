package cluster

import (
	"maps"
	"slices"
	"testing"
)

func TestNearDuplicates(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"could not parse file a.yaml", "could not parse file other.json", true},
		{"could not lock the table", "could not lock the tables", true},
		{"cannot parse file a.yaml", "cannot parse file b.yaml", false}, // a short message
		{"could not copy a.txt to b.txt", "could not copy c.txt to d.txt", false},
		{"the required key is host", "the required key is port", false},
		{"could not find the gcc", "could not find the gcj", false},
		{"could not find the python2", "could not find the python3", false},
		{"could not lock the table", "could not lock the table twice", false},
	} {
		pairs := maps.Collect(nearDuplicates(slices.Values([]string{c.b, "zzz", c.a})))
		if got := pairs[c.a] == c.b; got != c.want || len(pairs) > 1 {
			t.Errorf("%q and %q: %q", c.a, c.b, pairs)
		}
	}
}
