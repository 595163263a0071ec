package effect

import (
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

const (
	daysInWeek = 7
	daysBefore = 56 // over which the rate before approval is taken
	daysToHold = 7
	daysToIdle = 14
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
	switch {
	case !guard.Installed:
		return snapshot.NoHook
	case len(guard.Leaks) > 0:
		return snapshot.Leaking
	case guard.Blocks > 0 && days >= daysToHold:
		return snapshot.Holding
	case days >= daysToIdle:
		return snapshot.Idle
	}
	return snapshot.TooEarly
}
