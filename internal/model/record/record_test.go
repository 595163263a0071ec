package record

import (
	"cmp"
	"encoding/json"
	"testing"
	"time"
)

func TestNewID(t *testing.T) {
	if got := NewID(Error, 0x0123456789abcdef); got != "e0123456789ab" {
		t.Errorf("got %s", got)
	}
}

func TestChronological(t *testing.T) {
	ordered := []*Record{
		{Date: "2026-01-01", Time: 9},
		{Date: "2026-01-02", Time: 1, File: "z"},
		{Date: "2026-01-02", Time: 2, File: "a", Line: 9},
		{Date: "2026-01-02", Time: 2, File: "b", Line: 1, ID: "z"},
		{Date: "2026-01-02", Time: 2, File: "b", Line: 2, ID: "a"},
		{Date: "2026-01-02", Time: 2, File: "b", Line: 2, ID: "b"},
		{File: "a"},
		{File: "b"},
	}
	for i, a := range ordered {
		for j, b := range ordered {
			if got := Chronological(a, b); got != cmp.Compare(i, j) {
				t.Errorf("record %d against %d: %d", i, j, got)
			}
		}
	}
}

func TestOutcomes(t *testing.T) {
	for outcome, want := range map[Outcome]struct{ finished, failure bool }{
		Worked:  {finished: true},
		Unknown: {finished: true},
		Failed:  {finished: true, failure: true},
		Masked:  {finished: true, failure: true},
		Pending: {}, Running: {}, Refused: {}, Denied: {}, Cancelled: {},
	} {
		if outcome.Finished() != want.finished || outcome.IsFailure() != want.failure {
			t.Errorf("%s: finished %v, failure %v", outcome, outcome.Finished(), outcome.IsFailure())
		}
	}
}

func TestRungsAreStoredByName(t *testing.T) {
	data, err := json.Marshal([]Rung{Text, Checklist, Test, Probe, Hook, Architecture})
	if err != nil || string(data) != `["texto","checklist","teste","sonda","gancho","arquitetura"]` {
		t.Errorf("got %s, %v", data, err)
	}
	var rung Rung
	if err := json.Unmarshal([]byte(`"Sonda"`), &rung); err != nil || rung != Probe {
		t.Errorf("got %s, %v", rung, err)
	}
	if _, err := ParseRung("muro"); err == nil {
		t.Error("muro was taken for a rung")
	}
}

func TestDays(t *testing.T) {
	for _, c := range []struct {
		from, to string
		days     int
	}{
		{"2026-12-25", "2027-01-01", 7},
		{"2028-02-28", "2028-03-01", 2},
		{"2026-03-01", "2026-02-28", -1},
	} {
		if DaysBetween(c.from, c.to) != c.days || AddDays(c.from, c.days) != c.to {
			t.Errorf("%+v: got %d and %s", c, DaysBetween(c.from, c.to), AddDays(c.from, c.days))
		}
	}
	lateAtNight := time.Date(2026, 12, 25, 23, 59, 0, 0, time.Local).Unix()
	if Day(lateAtNight) != "2026-12-25" || Day(0) != "" {
		t.Errorf("got %q and %q", Day(lateAtNight), Day(0))
	}
}
