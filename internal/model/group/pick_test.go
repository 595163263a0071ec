package group

import (
	"slices"
	"testing"

	"jardim/internal/model/record"
)

func TestBestFix(t *testing.T) {
	weak := &record.Record{Fix: "remember"}
	strong := &record.Record{Fix: "a test", Rung: record.Test}
	later := &record.Record{Fix: "another test", Rung: record.Test}
	none := &record.Record{Rung: record.Hook}
	for name, c := range map[string]struct {
		records       []*record.Record
		typical, want *record.Record
	}{
		"the strongest":        {[]*record.Record{strong, weak}, weak, strong},
		"a tie to the latest":  {[]*record.Record{strong, later, weak}, weak, later},
		"a tie to the typical": {[]*record.Record{strong, later}, strong, strong},
		"no fix":               {[]*record.Record{none}, none, nil},
	} {
		g := Group{Records: c.records, Typical: c.typical}
		if got := g.BestFix(); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestRetriedIsTheLatest(t *testing.T) {
	g := Group{Records: []*record.Record{{Retry: "old"}, {Retry: "new"}, {}}}
	if got := g.Retried().Retry; got != "new" {
		t.Errorf("got %q", got)
	}
}

func TestSampleShowsTheFirstThenOtherProjects(t *testing.T) {
	var g Group
	for line, project := range []string{"a", "b", "a", "a"} {
		r := &record.Record{Kind: record.Error, Project: project, Line: line}
		g.Records = append(g.Records, r)
		g.Occurrences = append(g.Occurrences, Occurrence{Record: r})
	}
	g.Records = append(g.Records, &record.Record{Kind: record.Lesson, Project: "a", Line: 4})
	for limit, want := range map[int][]int{1: {0}, 2: {0, 1}, 3: {0, 1, 3}, 9: {0, 1, 2, 3, 4}} {
		var got []int
		for _, r := range g.Sample(limit) {
			got = append(got, r.Line)
		}
		if !slices.Equal(got, want) {
			t.Errorf("limit %d: got %v, want %v", limit, got, want)
		}
	}
}
