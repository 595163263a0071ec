package effect

import (
	"testing"
	"time"

	"jardim/internal/hook/hooklog"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
)

func TestALeakHasACause(t *testing.T) {
	block := func() *rules.Compiled { rule := zapRule(20); rule.Group = "g1"; return rule }
	remind := reminder(protection.Rule{Pattern: `\bzap --all`, Group: "g1"})
	conditional := rules.Compile(protection.Rule{
		ID: "zap", Pattern: "zap", Group: "g1", Approved: daysAgo(20), If: protection.Conditions{Branch: "main"},
	})
	same, other := failedAt("s0", 60, record.Habit), failedAt("s0", 60, record.Habit)
	other.Command = "zap -a"
	lesson := &record.Record{Kind: record.Lesson, Project: "loja", Date: today}
	lift := []hooklog.Entry{{Rule: "zap", Time: yesterday}}
	oldLift := []hooklog.Entry{{Rule: "zap", Time: yesterday.Add(-time.Hour)}}
	for name, c := range map[string]struct {
		rule        *rules.Compiled
		leak        *record.Record
		hits, lifts []hooklog.Entry
		want        snapshot.Cause
	}{
		"a block that matches":       {block(), same, nil, nil, snapshot.HookSilent},
		"even if it acted before":    {block(), same, spokeIn(1), nil, snapshot.HookSilent},
		"unless it was lifted":       {block(), same, spokeIn(1), lift, snapshot.Lifted},
		"an old lift":                {block(), same, nil, oldLift, snapshot.HookSilent},
		"another form":               {block(), other, spokeIn(1), nil, snapshot.Missed},
		"a condition that was not":   {conditional, same, nil, nil, snapshot.Missed},
		"a reminder that spoke":      {remind, same, spokeIn(1), nil, snapshot.Unheeded},
		"a reminder that did not":    {remind, same, nil, nil, snapshot.HookSilent},
		"a lesson after it spoke":    {remind, lesson, spokeIn(1), nil, snapshot.Unheeded},
		"a lesson that it never met": {remind, lesson, nil, nil, snapshot.Missed},
	} {
		w := watching(groupOf(failure("zap --all", 30), c.leak))
		w.Hits, w.Lifts = c.hits, c.lifts
		guard := w.Judge([]*rules.Compiled{c.rule}).Guards[0]
		if guard.Cause != c.want || guard.Mistake != "g1" || guard.Lifts != len(c.lifts) {
			t.Errorf("%s: got %q of %q, with %d lifts", name, guard.Cause, guard.Mistake, guard.Lifts)
		}
	}
}
