package effect

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"jardim/internal/hook/hooklog"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
)

var yesterday = time.Date(2026, 12, 24, 12, 0, 0, 0, time.Local)

func reminder(rule protection.Rule) *rules.Compiled {
	rule.ID, rule.Action, rule.Message, rule.Approved = "zap", protection.Remind, "Do not.", daysAgo(20)
	return rules.Compile(rule)
}

// failedAt is a failure some seconds after the reminder spoke in the session s0.
func failedAt(session string, seconds int64, class record.Class) *record.Record {
	r := failure("zap --all", 1)
	r.Session, r.Time, r.Problem, r.Class = session, yesterday.Unix()+seconds, "zap: boom", class
	return r
}

func spokeIn(sessions int) (hits []hooklog.Entry) {
	for i := range sessions {
		hits = append(hits, hooklog.Entry{Rule: "zap", Time: yesterday, Session: fmt.Sprint("s", i)})
	}
	return hits
}

func TestWhatFollowsAReminder(t *testing.T) {
	before, after := protection.Rule{Pattern: `\bzap`, Group: "g1"}, protection.Rule{Error: "boom", Group: "g1"}
	elsewhere := protection.Rule{Error: "boom", Group: "gone"}
	var work []*record.Record
	for i := range 5 {
		work = append(work, failedAt(fmt.Sprint("s", i), 0, record.Work))
	}
	failures := func(records ...*record.Record) []*record.Record { return records }
	first, second := failedAt("s0", 1, record.Habit), failedAt("s0", 30, record.Habit)
	for name, c := range map[string]struct {
		rule          protection.Rule
		records       []*record.Record
		spoke, resent int
		verdict       snapshot.Verdict
		change        protection.Change
	}{
		"silent":                   {before, nil, 0, 0, snapshot.Idle, ""},
		"heeded":                   {before, nil, 5, 0, snapshot.Holding, ""},
		"unheeded":                 {before, failures(second), 1, 0, snapshot.Leaking, protection.Promote},
		"missed before it spoke":   {before, failures(failedAt("s9", -60, "")), 1, 0, snapshot.Leaking, ""},
		"sent again, and worked":   {before, nil, 5, 5, snapshot.Idle, protection.Retire},
		"sometimes worked":         {before, nil, 10, 4, snapshot.Holding, ""},
		"worked half of the time":  {before, nil, 10, 5, snapshot.Idle, ""},
		"speaks everywhere":        {before, nil, 20, 0, snapshot.Holding, protection.Retire},
		"the error that woke it":   {after, failures(first), 1, 0, snapshot.Holding, ""},
		"once in each session":     {after, failures(first, failedAt("s1", 30, "")), 2, 0, snapshot.Holding, ""},
		"the error again":          {after, failures(first, second), 1, 0, snapshot.Leaking, protection.Promote},
		"meets only ordinary work": {elsewhere, work, 5, 0, snapshot.Idle, protection.Retire},
	} {
		w := watching(groupOf(c.records...))
		w.Hits = spokeIn(c.spoke)
		for _, hit := range spokeIn(c.resent) {
			w.Commands = append(w.Commands,
				record.Command{Text: "zap", Outcome: record.Worked, Session: hit.Session, Time: yesterday.Unix() + 5})
		}
		got := w.Judge([]*rules.Compiled{reminder(c.rule)}).Guards[0]
		if got.Verdict != c.verdict || got.Change != c.change {
			t.Errorf("%s: got %s and %q", name, got.Verdict, got.Change)
		}
	}
}

func TestAReminderIsNoShield(t *testing.T) {
	for name, c := range map[string]struct {
		rule protection.Rule
		want group.Shield
	}{
		"made for it":     {protection.Rule{Content: "x", Group: "g1"}, group.Shield{Reminder: "zap", Reminded: true}},
		"written by hand": {protection.Rule{Error: "boom"}, group.Shield{Reminder: "zap", Reminded: true}},
		"another error":   {protection.Rule{Error: "bang"}, group.Shield{}},
		"a brief line":    {protection.Rule{AtStart: true, Group: "g1"}, group.Shield{}},
	} {
		g := groupOf(failedAt("a", 0, record.Habit), failedAt("b", 0, record.Habit))
		got := watching(g).Judge([]*rules.Compiled{reminder(c.rule)}).Shields[g.ID]
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func BenchmarkAThousandReminders(b *testing.B) {
	w := watching(groupOf())
	var all []*rules.Compiled
	for i := range 1000 {
		g := groupOf(failedAt("a", 0, record.Habit), failedAt("b", 0, record.Habit))
		g.ID = fmt.Sprint("g", i)
		w.Groups = append(w.Groups, g)
		rule := reminder(protection.Rule{Error: fmt.Sprintf(`code E%d\b`, i), Group: g.ID})
		rule.ID = g.ID
		all = append(all, rule)
	}
	for b.Loop() {
		w.Judge(all)
	}
}
