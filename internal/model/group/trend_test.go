package group

import "testing"

func TestTrendOf(t *testing.T) {
	for name, c := range map[string]struct {
		before, now Week // each of the four weeks
		want        Direction
	}{
		"too few before":     {Week{Total: 4, Repeats: 4}, Week{Total: 20}, TooFew},
		"too few now":        {Week{Total: 20, Repeats: 20}, Week{Total: 4}, TooFew},
		"just enough":        {Week{Total: 5, Repeats: 5}, Week{Total: 5}, Falling},
		"within chance":      {Week{Total: 20, Repeats: 10}, Week{Total: 20, Repeats: 12}, Flat},
		"just beyond chance": {Week{Total: 20, Repeats: 10}, Week{Total: 20, Repeats: 13}, Rising},
		"never a repeat":     {Week{Total: 20}, Week{Total: 20}, Flat},
	} {
		older := Week{Total: 1000, Repeats: 1000}
		weeks := []Week{older, c.before, c.before, c.before, c.before, c.now, c.now, c.now, c.now}
		got := TrendOf(weeks)
		if got.Direction != c.want || got.Now.Total != 4*c.now.Total || got.Before.Repeats != 4*c.before.Repeats {
			t.Errorf("%s: got %+v, want direction %d", name, got, c.want)
		}
	}
}
