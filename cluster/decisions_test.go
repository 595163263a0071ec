package cluster

import (
	"slices"
	"strings"
	"testing"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// fourLessons returns four lessons: a and b are similar, c is slightly similar to them, and d is unrelated.
func fourLessons() []*record.Record {
	records := []*record.Record{
		lesson("p", "2026-01-01", "zebra girafa lontra", ""),
		lesson("q", "2026-01-02", "zebra girafa lontra", ""),
		lesson("r", "2026-01-03", "zebra tucano bambu jacaré capivara", ""),
		lesson("s", "2026-01-04", "pinguim", ""),
	}
	for i, r := range records {
		r.ID = string(rune('a' + i))
	}
	return records
}

func decision(action group.Action, records, others string) group.Decision {
	return group.Decision{Action: action, Records: strings.Split(records, ""), Others: strings.Split(others, "")}
}

func membersOf(g *group.Group) (ids string) {
	for _, r := range g.Records {
		ids += r.ID
	}
	return ids
}

// describe writes each group's records, then ~ and its neighbours, then the user's verdict.
func describe(groups []*group.Group) string {
	var parts []string
	for _, g := range groups {
		part := membersOf(g)
		for _, neighbour := range g.Maybe {
			part += "~" + membersOf(neighbour.Group)
		}
		if g.Ignored {
			part += "(ignored)"
		}
		if g.Resolved != nil {
			part += "(resolved)"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func TestDecisions(t *testing.T) {
	for want, decisions := range map[string][]group.Decision{
		"ab~c c~ab d":           nil,
		"abd~c c~abd":           {decision(group.Join, "az", "d")}, // z is gone
		"a~c b~c c~a~b d":       {decision(group.Split, "b", "a")},
		"ad~c b~c c~ad~b":       {decision(group.Join, "b", "d"), decision(group.Split, "b", "a")},
		"ab c d":                {decision(group.Distinct, "c", "a")},
		"ab~c(ignored) c~ab d":  {decision(group.Ignore, "dab", "")},
		"ab~c c~ab d(resolved)": {decision(group.Ignore, "d", ""), decision(group.Resolve, "d", "")},
	} {
		if got := describe(groupsOf(fourLessons(), Options{Decisions: decisions})); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestIDsThroughAMergeAndASplit(t *testing.T) {
	options := Options{}
	oldest := groupAgain(fourLessons()[3:], &options)[0].ID
	younger := groupAgain(fourLessons(), &options)[0].ID

	options.Decisions = []group.Decision{decision(group.Join, "a", "d")}
	if merged := groupAgain(fourLessons(), &options)[0]; merged.ID != oldest ||
		!slices.Equal(merged.Aliases, []string{younger}) {
		t.Errorf("merged into %s %v, want %s [%s]", merged.ID, merged.Aliases, oldest, younger)
	}

	options.Decisions = nil
	apart := groupAgain(fourLessons(), &options)
	if apart[0].ID != oldest || apart[2].ID == oldest {
		t.Errorf("%s did not follow most of its records: they are %s, the other %s", oldest, apart[0].ID, apart[2].ID)
	}
}

func TestIDsAreThoseThatUsersHaveStored(t *testing.T) {
	if got := groupsOf(fourLessons(), Options{})[0].ID; got != "gd5e2a4fd" {
		t.Errorf("got %s", got)
	}
}

func TestAGroupThatLeavesAMergeGetsItsIDBack(t *testing.T) {
	options := Options{}
	id := groupAgain(fourLessons(), &options)[2].ID
	options.Decisions = []group.Decision{decision(group.Join, "a", "d")}
	groupAgain(fourLessons(), &options)
	options.Decisions = nil
	groups := groupAgain(fourLessons(), &options)
	if groups[2].ID != id || group.Find(groups, id) != groups[2] {
		t.Errorf("it was %s and is %s; the other has the aliases %v", id, groups[2].ID, groups[0].Aliases)
	}
}

func TestATrapNamesAGroupIfHalfOfItSpeaksOfIt(t *testing.T) {
	for others, want := range map[string]bool{"c": true, "ab": false} {
		records := fourLessons()
		records[3].Problem = "porta ocupada"
		groups := groupsOf(records, Options{Decisions: []group.Decision{decision(group.Join, "d", others)}})
		at := slices.IndexFunc(groups, func(g *group.Group) bool { return g.Why.User })
		if g := groups[at]; g.Named != want || (g.Trap != nil) != want {
			t.Errorf("with %s: named %v, trap %v", others, g.Named, g.Trap)
		}
	}
}

func TestAnIgnoredGroupStaysWholeUnderANewMeasure(t *testing.T) {
	options := Options{Threshold: 0.05}
	id := groupAgain(fourLessons(), &options)[0].ID
	options.Threshold = 0.9
	options.Decisions = []group.Decision{decision(group.Ignore, "abc", "")}
	if groups := groupAgain(fourLessons(), &options); describe(groups) != "abc(ignored) d" || groups[0].ID != id {
		t.Errorf("got %s as %s, want it whole as %s", describe(groups), groups[0].ID, id)
	}
}

func TestTheBulletsOfOneEntryAreOneOccurrence(t *testing.T) {
	records := fourLessons()[:2]
	for entry, want := range map[int]int{0: 2, 7: 1} {
		for _, r := range records {
			r.File, r.Entry = "LESSONS.md", entry
		}
		if got := groupsOf(records, Options{})[0]; len(got.Records) != 2 || got.Count != want {
			t.Errorf("under the heading on line %d: %d occurrences", entry, got.Count)
		}
	}
}

func TestATrapAloneJoinsNothing(t *testing.T) {
	groups := groupsOf([]*record.Record{
		lesson("a", "", "the thumbnail script wrote to the wrong directory", "pass the output path"),
		lesson("b", "", "rodei as migrações na pasta errada", "entrar em api antes"),
	}, Options{})
	if len(groups) != 2 || groups[0].Trap != groups[1].Trap || groups[0].Trap == nil || len(groups[0].Maybe) != 1 {
		t.Errorf("got %d groups, the first with %v", len(groups), groups[0].Maybe)
	}
}

func TestOneLessonWrittenOftenInOneProjectIsOneGroup(t *testing.T) {
	var records []*record.Record
	for i := range 30 {
		records = append(records, lesson("p", record.AddDays("2026-01-01", i), "zebra girafa lontra tucano bambu", ""))
	}
	if groups := groupsOf(records, Options{}); len(groups) != 1 {
		t.Errorf("got %d groups", len(groups))
	}
}
