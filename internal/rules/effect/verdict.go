package effect

import (
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

const (
	daysInWeek = 7
	daysBefore = 56 // over which the rate before approval is taken
	daysToHold = 7
	daysToIdle = 14
)

// A reminder is retired if it was needless in most of a few sessions, or in many more than ever had its mistake.
const (
	fewSessions  = 5
	mostOfThem   = 0.8
	manySessions = 20
	manyTimes    = 10
)

func daysActive(guard snapshot.Guard, today string) int {
	return max(0, record.DaysBetween(guard.Since, today))
}

// weeklyRates counts the mistake's occurrences a week, before the rule and since.
func weeklyRates(guard snapshot.Guard, today string) (before, after float64) {
	from := record.AddDays(guard.Since, -daysBefore)
	daysAfter := max(daysInWeek, daysActive(guard, today))
	for _, o := range guard.Seen {
		date := o.Record.Date
		switch {
		case date > guard.Since && date <= today:
			after += daysInWeek / float64(daysAfter)
		case date > from && date <= guard.Since:
			before += daysInWeek / float64(daysBefore)
		}
	}
	return before, after
}

func verdict(guard snapshot.Guard, today string) snapshot.Verdict {
	days := daysActive(guard, today)
	misfires := guard.ForNothing > 0 && 2*guard.ForNothing >= guard.Sessions
	switch {
	case !guard.Installed:
		return snapshot.NoHook
	case len(guard.Leaks) > 0:
		return snapshot.Leaking
	case guard.Blocks > 0 && days >= daysToHold && !misfires:
		return snapshot.Holding
	case days >= daysToIdle, days >= daysToHold && misfires:
		return snapshot.Idle
	}
	return snapshot.TooEarly
}

// change returns the promotion or retirement that a reminder's results call for. A line of the brief gets none.
// Nor does a standing rule, which reminds at a step that must still be taken.
func change(guard snapshot.Guard, today string) protection.Change {
	mostlyForNothing := float64(guard.ForNothing) >= max(fewSessions, mostOfThem*float64(guard.Sessions))
	outOfProportion := guard.Sessions >= max(manySessions, manyTimes*len(guard.Seen))
	switch {
	case !guard.IsReminder() || guard.Rule.AtStart || guard.Rule.Standing:
		return ""
	case len(guard.Unheeded) > 0:
		return protection.Promote
	case len(guard.Leaks) > 0:
		return ""
	case mostlyForNothing, outOfProportion && daysActive(guard, today) >= daysToIdle:
		return protection.Retire
	}
	return ""
}
