package group

import (
	"testing"

	"jardim/internal/model/record"
)

func TestFindFollowsAliases(t *testing.T) {
	a, b := &Group{ID: "a"}, &Group{ID: "b", Aliases: []string{"old"}}
	for id, want := range map[string]*Group{"a": a, "b": b, "old": b, "other": nil} {
		if got := Find([]*Group{a, b}, id); got != want {
			t.Errorf("%s: got %+v", id, got)
		}
	}
}

func TestRepeatedAndByClient(t *testing.T) {
	for name, c := range map[string]struct {
		group              Group
		repeated, byClient bool
	}{
		"an incident":       {group: Group{Count: 1, Worthwhile: true}},
		"twice":             {group: Group{Count: 2, Worthwhile: true}, repeated: true},
		"ordinary work":     {group: Group{Count: 2}},
		"ignored":           {group: Group{Count: 2, Worthwhile: true, Ignored: true}},
		"another trap":      {group: Group{Trap: &Trap{}}},
		"the client's trap": {group: Group{Trap: &Trap{ByClient: true}}, byClient: true},
		"worth a lesson":    {group: Group{Trap: &Trap{ByClient: true}, Written: "2026-01-01"}},
	} {
		if c.group.Repeated() != c.repeated || c.group.ByClient() != c.byClient {
			t.Errorf("%s: repeated %v, by client %v", name, c.group.Repeated(), c.group.ByClient())
		}
	}
}

func TestSelections(t *testing.T) {
	g := Group{Records: []*record.Record{
		{Kind: record.Lesson, Project: "a", Date: "2026-01-01"},
		{Kind: record.Error, Project: "a", Date: "2026-01-02"},
		{Kind: record.Error, Project: "b"},
	}}
	for _, r := range g.Records {
		g.Occurrences = append(g.Occurrences, Occurrence{Record: r})
	}
	if after := g.After("2026-01-01"); len(after) != 1 || after[0].Record != g.Records[1] {
		t.Errorf("after the first day: %v", after)
	}
	if g.TimesIn("a") != 2 || len(g.Of(record.Lesson)) != 1 {
		t.Errorf("%d times in a, %d lessons", g.TimesIn("a"), len(g.Of(record.Lesson)))
	}
}

func TestSumsAndShares(t *testing.T) {
	for name, c := range map[string]struct{ got, want float64 }{
		"points":        {float64(Points{Occurrences: 1, Projects: 2, Climb: 4, Recency: 8, Written: 16}.Total()), 31},
		"a week":        {Week{Total: 4, Repeats: 1}.Share(), 0.25},
		"an empty week": {Week{}.Share(), 0},
		"overall":       {Recurrence{Occurrences: 4, InRepeated: 3}.Overall(), 0.75},
		"nothing yet":   {Recurrence{}.Overall(), 0},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}
