package cluster

import (
	"fmt"
	"testing"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// errorsOn returns the same error once for each date, each in its own session.
func errorsOn(dates ...string) (records []*record.Record) {
	for i, date := range dates {
		records = append(records, failed(fmt.Sprint("s", i), "a", date, "vault sealed"))
	}
	return records
}

func TestPoints(t *testing.T) {
	many := errorsOn(make([]string, 12)...)
	for name, c := range map[string]struct {
		records []*record.Record
		want    group.Points
	}{
		"an incident": {errorsOn(today), group.Points{}},
		"a week ago": {
			errorsOn("", "2026-12-18"),
			group.Points{Occurrences: 6, Projects: 5, Climb: 3, Recency: 10},
		},
		"four weeks ago": {
			errorsOn("", "2026-11-27"),
			group.Points{Occurrences: 6, Projects: 5, Climb: 3, Recency: 6},
		},
		"eight weeks ago": {
			errorsOn("", "2026-10-30"),
			group.Points{Occurrences: 6, Projects: 5, Climb: 3, Recency: 3},
		},
		"old, and future": {
			errorsOn("2026-10-29", "2026-12-26"),
			group.Points{Occurrences: 6, Projects: 5, Climb: 3},
		},
		"beyond ten": {many, group.Points{Occurrences: 32, Projects: 5, Climb: 3}},
	} {
		if got := ranked(nil, c.records...)[0].Points; got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestProtectionSettlesAGroupUntilItComesBack(t *testing.T) {
	for name, c := range map[string]struct {
		shield              group.Shield
		resolved            *group.Decision
		rung                record.Rung
		candidate, cameBack bool
	}{
		"nothing":       {candidate: true},
		"not installed": {shield: group.Shield{Since: "2026-03-01"}, candidate: true},
		"locked":        {shield: group.Shield{Installed: true, Since: "2026-02-01"}, rung: record.Hook},
		"resolved": {
			resolved: &group.Decision{Date: "2026-03-01", Rung: record.Checklist},
			rung:     record.Checklist,
		},
		"only tested": {shield: group.Shield{Proven: true}, rung: record.Test, candidate: true},
		"back after the lock": {
			shield: group.Shield{Installed: true, Since: "2026-01-15"},
			rung:   record.Hook, candidate: true, cameBack: true,
		},
	} {
		groups := groupsOf(errorsOn("2026-01-01", "2026-02-01"), Options{})
		groups[0].Resolved = c.resolved
		g := Rank(groups, map[string]group.Shield{groups[0].ID: c.shield}, nil, today)[0]
		if g.Rung != c.rung || g.Candidate != c.candidate || g.CameBack != c.cameBack {
			t.Errorf("%s: on %s, candidate %v, came back %v", name, g.Rung, g.Candidate, g.CameBack)
		}
	}
}

func TestWhatTheClientStopsComesAfterOtherCandidates(t *testing.T) {
	records := append(errorsOn("", ""), lesson("a", "2020-01-01", "logo borrado", ""))
	for _, project := range []string{"a", "b", "c"} {
		records = append(records, trapped(project, project, today, "editar-sem-ler", ""))
	}
	var counts []int
	for _, g := range ranked(nil, records...) {
		counts = append(counts, g.Count)
	}
	if got := fmt.Sprint(counts); got != "[2 3 1]" {
		t.Errorf("the groups have %s occurrences", got)
	}
}

func TestALessonMayCountItsOwnRepeats(t *testing.T) {
	third := lesson("a", "", "logo borrado", "")
	third.Repeats = 3
	if g := ranked(nil, third)[0]; g.Count != 3 || len(g.Occurrences) != 1 || !g.Candidate {
		t.Errorf("got %+v", g)
	}
}

func TestARepeatIsRememberedForEightWeeks(t *testing.T) {
	for earlier, want := range map[string]int{"2026-10-26": 1, "2026-10-25": 0} {
		weeks := Measure(ranked(nil, errorsOn(earlier, today)...), today).Sessions
		if got := weeks[len(weeks)-1]; got.Total != 1 || got.Repeats != want {
			t.Errorf("after one on %s: %+v", earlier, got)
		}
	}
}

func TestASessionAccountsForOneLessonOfItsDay(t *testing.T) {
	records := []*record.Record{trapped("s", "a", today, "porta-ocupada", "")}
	for i, problem := range []string{"porta ocupada", "porta em uso"} {
		records = append(records, lesson("a", today, problem, ""))
		if got := ranked(nil, records...)[0].Count; got != i+1 {
			t.Errorf("with %d lessons: %d occurrences", i+1, got)
		}
	}
}
