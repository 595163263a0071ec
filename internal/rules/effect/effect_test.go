package effect

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"jardim/internal/agent"
	"jardim/internal/config"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
)

const today = "2026-12-25"

func daysAgo(days int) string { return record.AddDays(today, -days) }

func failure(command string, age int) *record.Record {
	return &record.Record{
		Kind: record.Error, Command: command, Date: daysAgo(age), Project: "loja", Agent: agent.Names()[0],
	}
}

func groupOf(records ...*record.Record) *group.Group {
	g := &group.Group{ID: "g1", Records: records, Projects: []string{"loja"}}
	for _, r := range records {
		g.Occurrences = append(g.Occurrences, group.Occurrence{Record: r})
	}
	return g
}

func zapRule(age int) *rules.Compiled {
	return rules.Compile(protection.Rule{ID: "zap", Pattern: `\bzap --all`, Approved: daysAgo(age)})
}

func watching(g *group.Group) Watch {
	return Watch{
		Today:     today,
		Groups:    []*group.Group{g},
		Folders:   map[string]string{"loja": "/p/loja"},
		Installed: func(_, _ string) bool { return true },
	}
}

func hit(age int) []hooklog.Entry {
	noon := time.Date(2026, 12, 25-age, 12, 0, 0, 0, time.Local)
	return []hooklog.Entry{{Rule: "zap", Time: noon}, {Rule: "another", Time: noon}}
}

func TestVerdict(t *testing.T) {
	for name, c := range map[string]struct {
		ruleAge, failureAge int
		hits                []hooklog.Entry
		want                snapshot.Verdict
	}{
		"new":                    {13, 30, nil, snapshot.TooEarly},
		"never fired":            {14, 30, nil, snapshot.Idle},
		"fired, but new":         {6, 30, hit(1), snapshot.TooEarly},
		"fired for a week":       {7, 30, hit(1), snapshot.Holding},
		"fired only after today": {7, 30, hit(-1), snapshot.TooEarly},
		"came back":              {7, 6, hit(1), snapshot.Leaking},
		"on the day it began":    {7, 7, hit(1), snapshot.Holding},
	} {
		w := watching(groupOf(failure("zap --all", c.failureAge)))
		w.Hits = c.hits
		if got := w.Judge([]*rules.Compiled{zapRule(c.ruleAge)}).Guards[0].Verdict; got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestWeeklyRates(t *testing.T) {
	var records []*record.Record
	for _, age := range []int{70, 69, 14, 3} { // the first is just outside the eight weeks before
		records = append(records, failure("zap --all", age))
	}
	got := watching(groupOf(records...)).Judge([]*rules.Compiled{zapRule(14)}).Guards[0]
	if got.Before != 0.25 || got.After != 0.5 || len(got.Seen) != 4 || len(got.Leaks) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestBond(t *testing.T) {
	caught, missed := failure("zap --all", 30), failure("zap -a", 30)
	quoting := &record.Record{Kind: record.Lesson, Problem: "`zap --all` lost work", Fix: "ask"}
	ofTrap := func(trap group.Trap, r *record.Record) *group.Group {
		g := groupOf(r)
		g.Named = true
		g.Trap = &trap
		return g
	}
	prose := &record.Record{Kind: record.Lesson, Problem: "lost work"}
	for name, c := range map[string]struct {
		group *group.Group
		want  relation
	}{
		"all its commands":        {groupOf(caught, caught), whole},
		"half of them":            {groupOf(caught, missed), partial},
		"a third of them":         {groupOf(caught, missed, missed), unrelated},
		"one slips past later":    {groupOf(caught, failure("zap -a", 1)), whole},
		"a lesson blames it":      {groupOf(quoting), whole},
		"another lesson":          {groupOf(prose), unrelated},
		"named after the trap":    {ofTrap(group.Trap{ID: "zap"}, prose), whole},
		"named, and matches none": {ofTrap(group.Trap{BuiltInRule: "zap"}, failure("zap -a", 1)), partial},
		"the user's own for a trap": {
			ofTrap(group.Trap{ID: "t", Rule: &group.TrapRule{Blocks: []string{"zap --all x"}}}, prose), whole,
		},
	} {
		if got := newMatcher(zapRule(7), nil, nil).relationTo(c.group, daysAgo(7)); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestOnlyAnInstalledHookShields(t *testing.T) {
	first, second := agent.Names()[0], agent.Names()[1]
	for name, c := range map[string]struct {
		at        site
		uncovered []string
		verdict   snapshot.Verdict
	}{
		"for the user":    {site{agent: first}, nil, snapshot.Leaking},
		"for the project": {site{agent: first, folder: "/p/loja"}, nil, snapshot.Leaking},
		"another agent":   {site{agent: second}, []string{"loja (" + first + ")"}, snapshot.TooEarly},
		"nowhere":         {site{}, []string{"loja (" + first + ")"}, snapshot.NoHook},
	} {
		g := groupOf(failure("zap --all", 1))
		w := watching(g)
		w.Installed = func(agent, folder string) bool {
			return c.at == site{agent: agent, folder: folder} || c.at == site{agent: agent}
		}
		found := w.Judge([]*rules.Compiled{zapRule(7)})
		guard := found.Guards[0]
		shield := group.Shield{Rule: "zap", Since: daysAgo(7), Rung: record.Hook, Installed: c.uncovered == nil}
		if guard.Verdict != c.verdict || !slices.Equal(guard.Uncovered, c.uncovered) ||
			!reflect.DeepEqual(found.Shields[g.ID], shield) {
			t.Errorf("%s: got %+v and %+v", name, guard, found.Shields[g.ID])
		}
		if _, started := found.Starts["zap"]; started != guard.Installed {
			t.Errorf("%s: starts %v", name, found.Starts)
		}
	}
}

func TestANarrowerRuleDoesNotTakeOverAShield(t *testing.T) {
	g := groupOf(&record.Record{Kind: record.Lesson, Project: "loja", Problem: "`zap --all` lost work"})
	elsewhere := rules.Compile(protection.Rule{ID: "narrow", Pattern: `\bzap`, Group: "g1", Projects: []string{"blog"}})
	if got := watching(g).Judge([]*rules.Compiled{zapRule(7), elsewhere}).Shields[g.ID]; got.Rule != "zap" ||
		!got.Installed {
		t.Errorf("got %+v", got)
	}
}

func TestSince(t *testing.T) {
	for name, c := range map[string]struct {
		approved string
		starts   Starts
		hits     []hooklog.Entry
		want     string
	}{
		"approved":          {approved: daysAgo(9), want: daysAgo(9)},
		"installed later":   {approved: daysAgo(9), starts: Starts{installation: daysAgo(2)}, want: daysAgo(2)},
		"written by hand":   {want: today},
		"seen by a run":     {starts: Starts{"zap": daysAgo(4)}, want: daysAgo(4)},
		"fired before that": {starts: Starts{"zap": daysAgo(4)}, hits: hit(5), want: daysAgo(5)},
	} {
		rule := zapRule(0)
		rule.Approved = c.approved
		w := watching(groupOf())
		w.Starts = c.starts
		w.Hits = c.hits
		if got := w.Judge([]*rules.Compiled{rule}).Guards[0].Since; got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestBrokenAndOffRulesGuardNothing(t *testing.T) {
	found := watching(groupOf()).Judge([]*rules.Compiled{
		rules.Compile(protection.Rule{ID: "broken", Pattern: "(", File: "ganchos.json", Line: 3}),
		rules.Compile(protection.Rule{ID: "off", Pattern: "(", Off: true}),
	})
	warned := len(found.Warnings) == 1 && strings.HasPrefix(found.Warnings[0].Error(), "ganchos.json:3: rule broken:")
	if len(found.Guards) > 0 || !warned {
		t.Errorf("got %+v", found)
	}
}

func TestTheFirstInstallationCounts(t *testing.T) {
	dirs := config.Dirs{Data: t.TempDir()}
	err := errors.Join(NoteInstalled(dirs, daysAgo(3)), NoteInstalled(dirs, today))
	if got := ReadStarts(dirs); err != nil || got[installation] != daysAgo(3) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAWarningIsNoShield(t *testing.T) {
	g := groupOf(failure("zap --all", 1))
	warning := *zapRule(7)
	warning.Action = protection.Warn
	got := watching(g).Judge([]*rules.Compiled{&warning}).Shields[g.ID]
	if !reflect.DeepEqual(got, group.Shield{Reminder: "zap", Reminded: true}) {
		t.Errorf("got %+v", got)
	}
}

func TestAVerdictNamesTheAgentsWithoutTheHook(t *testing.T) {
	w := watching(groupOf())
	w.Folders["blog"] = "/p/blog"
	w.Installed = func(name, _ string) bool { return name == "claude" }
	for name, age := range map[string]int{"claude": 1, "pi": 2, "codex": inUseDays + 1} {
		at := record.ParseDay(daysAgo(age)).Unix()
		w.Commands = append(w.Commands, record.Command{Agent: name, File: name, Project: "loja", Time: at})
	}
	w.Commands = append(w.Commands, record.Command{Agent: "cursor", Project: "blog"})
	narrow := zapRule(5)
	narrow.Projects = []string{"blog"}
	guards := w.Judge([]*rules.Compiled{zapRule(5), narrow}).Guards
	if got := fmt.Sprint(guards[0].Unprotected, guards[1].Unprotected); got != "[pi cursor] [cursor]" {
		t.Errorf("got %s", got)
	}
}
