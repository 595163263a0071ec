package report

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"jardim/cluster"
	"jardim/internal/hook/gate"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

// twice is a candidate whose lesson was written in two projects.
func twice(fix string, rung, target record.Rung) *group.Group {
	g := &group.Group{ID: "g1", Count: 2, Worthwhile: true, Candidate: true, Rung: rung, Target: target}
	for _, project := range []string{"loja", "blog"} {
		r := &record.Record{Kind: record.Lesson, Project: project, Problem: "port in use", Fix: fix, Rung: rung}
		g.Records = append(g.Records, r)
		g.Occurrences = append(g.Occurrences, group.Occurrence{Record: r})
		g.Projects = append(g.Projects, project)
	}
	g.Typical = g.Records[0]
	return g
}

func changed(g *group.Group, change func(*group.Group)) *group.Group {
	change(g)
	return g
}

func TestRemedy(t *testing.T) {
	deviation := func(id string) *group.Group {
		return &group.Group{ID: id, Typical: &record.Record{Kind: record.Deviation}}
	}
	weak := func(change func(*group.Group)) *group.Group {
		return changed(twice("", record.Text, record.Hook), change)
	}
	local := changed(twice("a test", record.Test, record.Test), func(g *group.Group) { g.Projects = g.Projects[:1] })
	trap := &group.Trap{RemedyEN: "from the catalogue"}
	s := &snapshot.Snapshot{
		Frame: snapshot.Frame{Language: "en"},
		Protections: snapshot.Protections{
			Proposals: []protection.Proposal{
				{Rule: protection.Rule{ID: "porta", Group: "proposed"}},
				{GateOffer: protection.GateOffer{
					GateKind: gate.Test, GateProject: "/p/a b", GateCommand: "go test", Groups: []string{"offered"},
				}},
			},
			Gated: map[string]protection.GateKind{"on": gate.Test},
		},
	}
	for want, g := range map[string]*group.Group{
		"Write a test that":            twice("", record.Text, record.Test),
		"What it must ensure: «ask»":   twice("ask", record.Text, record.Test),
		"protects only loja":           twice("a test", record.Test, record.Test),
		"came back after a strong fix": local,
		"from the catalogue":           weak(func(g *group.Group) { g.Trap = trap }),
		"ganchos aprovar porta":        weak(func(g *group.Group) { g.ID = "proposed" }),
		"The rule mine already covers": weak(func(g *group.Group) { g.Shield.Rule = "mine" }),
		"The gate is already on":       deviation("on"),
		"The rule is written down":     deviation("instruction"),
		"catalogue In loja, the fix was: «ask»": changed(twice("ask", record.Text, record.Test), func(g *group.Group) {
			g.Trap = trap
		}),

		"`jardim portao ligar teste --projeto '/p/a b' --comando 'go test'`": deviation("offered"),
	} {
		if got := Remedy(s, g); !strings.Contains(got, want) {
			t.Errorf("no %q in %q", want, got)
		}
	}
}

func TestRecent(t *testing.T) {
	p := page{Snapshot: &snapshot.Snapshot{
		Frame: snapshot.Frame{Today: "2026-12-25", Language: "en"},
	}}
	const title = "port in use"
	for dates, want := range map[[2]string]string{
		{"2026-12-17", "2026-12-18"}: "- " + p.t("recent.back", title, 1, 2, "17 Dec"),
		{"2026-12-18", "2026-12-25"}: "- " + p.t("recent.repeat", title, 2),
		{"2026-12-17", "2026-12-26"}: p.t("recent.none", "18 Dec"),
	} {
		g := twice("", record.Text, record.Test)
		g.Records[0].Date = dates[0]
		g.Records[1].Date = dates[1]
		p.Groups = []*group.Group{g}
		if got := p.recent().body; got != want {
			t.Errorf("%v: got %q, want %q", dates, got, want)
		}
	}
}

func TestEveryVerdictIsWorded(t *testing.T) {
	p := page{Snapshot: &snapshot.Snapshot{
		Frame: snapshot.Frame{Today: "2026-12-25", Language: "en"},
	}}
	for verdict, want := range map[snapshot.Verdict]string{
		snapshot.Leaking: "leaking", snapshot.Holding: "holding", snapshot.Idle: "idle",
		snapshot.TooEarly: "too early", snapshot.NoHook: "jardim instalar",
	} {
		if got := p.guard(
			snapshot.Guard{Rule: &protection.Rule{ID: "r"}, Verdict: verdict},
		); !strings.Contains(
			got,
			want,
		) {
			t.Errorf("%s: got %q", verdict, got)
		}
	}
}

func TestHref(t *testing.T) {
	p := page{Snapshot: &snapshot.Snapshot{Frame: snapshot.Frame{Home: "/home/u"}}, dir: "/home/u/a/b/c/d"}
	for file, want := range map[string]string{
		"/home/u/a/b/c/d/x y&z.md": "./x%20y%26z.md",
		"/home/u/FALHAS.md":        "../../../../FALHAS.md",
		"/srv/FALHAS.md":           "/srv/FALHAS.md",
	} {
		if got := p.href(file); got != want {
			t.Errorf("%s: got %s", file, got)
		}
	}
}

func TestDoubtsAreLikeliestFirstAndEachOnce(t *testing.T) {
	a, b, c := &group.Group{ID: "a"}, &group.Group{ID: "b"}, &group.Group{ID: "c"}
	ignored := &group.Group{Ignored: true}
	a.Maybe = []group.Neighbour{{Group: ignored, Similarity: 0.9}, {Group: b, Similarity: 0.1}}
	b.Maybe = []group.Neighbour{{Group: c, Similarity: 0.2}, {Group: a, Similarity: 0.1}}
	var got []string
	for _, doubt := range Doubts(&snapshot.Snapshot{Groups: []*group.Group{a, b, c}}, 5) {
		got = append(got, doubt.A.ID+doubt.B.ID)
	}
	if !slices.Equal(got, []string{"bc", "ab"}) {
		t.Errorf("got %v", got)
	}
}

func TestEmptyListsAreNotNull(t *testing.T) {
	var out strings.Builder
	err := errors.Join(
		GroupsJSON(&out, &snapshot.Snapshot{}, nil),
		RetroJSON(&out, &snapshot.Retro{Snapshot: &snapshot.Snapshot{}}, false),
		JSON(&out, &snapshot.Snapshot{Recurrence: cluster.Measure(nil, "2026-12-25")}),
	)
	if err != nil || strings.Contains(out.String(), "null") {
		t.Errorf("%v: %s", err, &out)
	}
}

func TestMechanism(t *testing.T) {
	block := protection.Rule{ID: "b", Group: "g1", Pattern: "x"}
	after := protection.Rule{ID: "e", Group: "g1", Error: "x"}
	line := protection.Rule{ID: "l", Group: "g1", AtStart: true}
	spoke := protection.Replay{Sessions: 2, OfSessions: 9}
	for _, c := range []struct {
		snapshot snapshot.Snapshot
		want     snapshot.Mechanism
		said     string
	}{
		{snapshot.Snapshot{}, snapshot.Nothing, "`jardim ganchos criar g1`"},
		{snapshot.Snapshot{
			Protections: snapshot.Protections{Proposals: []protection.Proposal{{Rule: line}}},
		}, snapshot.Nothing, "opening brief"},
		{
			snapshot.Snapshot{
				Protections: snapshot.Protections{
					Proposals: []protection.Proposal{{Rule: after, Replay: spoke}, {Rule: block}},
				},
			},
			snapshot.Blocking, "after the error (would have spoken in 2 of 9 sessions); a block (would not have " +
				"spoken in any stored session). To adopt: `jardim ganchos aprovar e b`",
		},
		{snapshot.Snapshot{
			Protections: snapshot.Protections{Guards: []snapshot.Guard{{Rule: &after, Installed: true}}},
		}, snapshot.Reminding, "active"},
	} {
		c.snapshot.Language = "en"
		g := twice("", record.Text, record.Hook)
		got, said := c.snapshot.Mechanism(g), page{Snapshot: &c.snapshot}.cardMechanism(g)
		if got != c.want || !strings.Contains(said, c.said) {
			t.Errorf("got %s, want %s: %s", got, c.want, said)
		}
	}
}

func TestHundredsOfRemindersTakeAFewLines(t *testing.T) {
	p := page{Snapshot: &snapshot.Snapshot{
		Frame: snapshot.Frame{Today: "2026-12-25", Language: "en"},
	}}
	for range 300 {
		rule := protection.Rule{ID: "quiet", Error: "x"}
		p.Proposals = append(p.Proposals, protection.Proposal{Rule: rule})
		p.Guards = append(p.Guards, snapshot.Guard{Rule: &rule, Installed: true, Verdict: snapshot.Idle})
	}
	p.Guards[7].Rule.ID = "loud"
	p.Guards[7].Blocks = 2
	got := p.proposals().body + p.guards().body
	for _, want := range []string{"300 reminders of errors", "300 active reminders: 1 has spoken", "`loud`"} {
		if !strings.Contains(got, want) || strings.Contains(got, "quiet") {
			t.Errorf("want %q, and no quiet one, in %s", want, got)
		}
	}
}

func TestWhatWorkedShowsTheChange(t *testing.T) {
	g := twice("", record.Text, record.Hook)
	g.Typical.Culprit = "render " + strings.Repeat("--layer base ", 30)
	g.Typical.Retry = g.Typical.Culprit + "--no-cache"
	if got := (page{Snapshot: &snapshot.Snapshot{}}).cardNotes(g); !strings.Contains(got, "--no-cache") {
		t.Errorf("got %s", got)
	}
}

func TestTheReportTakesNoCreditThatIsNotDue(t *testing.T) {
	ignored := changed(twice("wait", record.Text, record.Test), func(g *group.Group) { g.Ignored = true })
	p := page{Snapshot: &snapshot.Snapshot{
		Frame: snapshot.Frame{Today: "2026-12-25", Language: "en"},
		Protections: snapshot.Protections{
			Guards: []snapshot.Guard{
				{Rule: &protection.Rule{ID: "line", AtStart: true}, Installed: true, ThisWeek: 5},
				{Rule: &protection.Rule{ID: "hint", Error: "x"}, Installed: true, ThisWeek: 2},
			},
		},
		Groups: []*group.Group{ignored},
	}}
	got := p.rulesThisWeek().body + p.trendSentences()
	for _, want := range []string{"0 blocks and 2 reminders", "leave out 1 group that you ignored"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in %s", want, got)
		}
	}
}

func TestAProjectsViewQuotesItsOwnFix(t *testing.T) {
	g := twice("wait", record.Text, record.Test)
	g.Records[1].Fix = "ask the blog's owner"
	p := page{Snapshot: &snapshot.Snapshot{
		Frame:  snapshot.Frame{Language: "en", Top: 1},
		Groups: []*group.Group{g},
	}}
	if got := p.projectRepeats("blog"); !strings.Contains(got, "owner") {
		t.Errorf("got %s", got)
	}
}
