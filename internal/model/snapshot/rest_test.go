package snapshot

import (
	"fmt"
	"testing"

	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
)

const today = "2026-12-25"

func daysAgo(days int) string { return record.AddDays(today, -days) }

// lastSeen is a candidate that last happened some days ago.
func lastSeen(id string, days int) *group.Group {
	latest := group.Occurrence{Record: &record.Record{Date: daysAgo(days)}}
	return &group.Group{ID: id, Count: 2, Candidate: true, Worthwhile: true, Occurrences: []group.Occurrence{latest}}
}

func queueOf(s *Snapshot) string {
	var ids []string
	for _, g := range s.Queue() {
		ids = append(ids, g.ID)
	}
	return fmt.Sprint(ids)
}

func TestOldMistakesRest(t *testing.T) {
	single, ignored := lastSeen("s", 1), lastSeen("i", 100)
	single.Count, single.Candidate = 1, false
	ignored.Ignored, ignored.Candidate = true, false
	undated := &group.Group{ID: "u", Count: 2, Candidate: true}
	for name, c := range map[string]struct {
		groups  []*group.Group
		isFirst bool
		want    string
	}{
		"eight weeks": {[]*group.Group{lastSeen("a", 56), lastSeen("b", 57), undated}, true, "[a u]"},
		"nothing is recent": {
			[]*group.Group{lastSeen("a", 100), lastSeen("b", 156), lastSeen("c", 157)}, false, "[a b]",
		},
		"a first report has one":      {[]*group.Group{lastSeen("a", 100), single}, true, "[a]"},
		"a later one may have none":   {[]*group.Group{lastSeen("a", 100), single}, false, "[]"},
		"a decision brings none back": {[]*group.Group{ignored, lastSeen("c", 200)}, true, "[]"},
	} {
		s := &Snapshot{Frame: Frame{Today: today, Earlier: Reported{Exists: !c.isFirst}}, Groups: c.groups}
		if got := queueOf(s); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestWhatIsProtectedAndQuietRests(t *testing.T) {
	reminder := &protection.Rule{ID: "r", Group: "a", Pattern: "x", Action: protection.Remind}
	line := &protection.Rule{ID: "l", Group: "a", AtStart: true}
	other := &protection.Rule{ID: "o", Group: "b", Pattern: "y"}
	block := []protection.Proposal{{Rule: protection.Rule{ID: "p", Group: "a", Pattern: "z"}}}
	for name, c := range map[string]struct {
		guards    []Guard
		proposals []protection.Proposal
		want      string
	}{
		"quiet":               {[]Guard{{Rule: reminder, Installed: true, Since: daysAgo(5)}}, nil, "[b]"},
		"it happened since":   {[]Guard{{Rule: reminder, Installed: true, Since: daysAgo(6)}}, nil, "[a b]"},
		"a block is on offer": {[]Guard{{Rule: reminder, Installed: true, Since: today}}, block, "[a b]"},
		"only text":           {[]Guard{{Rule: line, Installed: true, Since: today}}, nil, "[a b]"},
		"one item for a hook": {[]Guard{{Rule: reminder, Since: today}, {Rule: other, Since: today}}, nil, "[a]"},
	} {
		s := &Snapshot{Frame: Frame{Today: today}, Groups: []*group.Group{lastSeen("a", 5), lastSeen("b", 5)}}
		s.Guards, s.Proposals = c.guards, c.proposals
		if got := queueOf(s); got != c.want || len(s.WithResting()) != 2 {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestTheCureFitsTheMistake(t *testing.T) {
	inCode := []protection.Proposal{{Rule: protection.Rule{Group: "g", Content: "x"}}}
	for _, c := range []struct {
		trap      *group.Trap
		target    record.Rung
		proposals []protection.Proposal
		want      Cure
	}{
		{nil, record.Architecture, nil, OwnInput},
		{nil, record.Test, nil, RegressionTest},
		{nil, record.Test, inCode, LintRule},
		{&group.Trap{Target: record.Test}, record.Architecture, inCode, LintRule},
		{&group.Trap{Target: record.Architecture}, record.Architecture, inCode, SharedHelper},
		{&group.Trap{Environment: true}, record.Architecture, nil, Setting},
	} {
		g := &group.Group{ID: "g", Trap: c.trap, Target: c.target, Typical: &record.Record{Kind: record.Lesson}}
		s := &Snapshot{Protections: Protections{Proposals: c.proposals}}
		if got := s.CureOf(g); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
