package cluster

import (
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

const (
	daysPerWeek  = 7
	weeksShown   = 12 // before the current one
	repeatWindow = 8  // an occurrence is a repeat if there was another within this many weeks before
)

// Measure counts how often mistakes were repeated, in total and for each week. The groups must come from Rank.
func Measure(groups []*group.Group, today string) group.Recurrence {
	firstShown := record.AddDays(mondayOf(today), -daysPerWeek*weeksShown)
	oldest := record.AddDays(firstShown, -daysPerWeek*repeatWindow)
	result := group.Recurrence{Lessons: weeksFrom(firstShown), Sessions: weeksFrom(firstShown)}
	for _, g := range groups {
		if !isMeasured(g) {
			continue
		}
		result.Occurrences += g.Count
		if g.Count > 1 {
			result.InRepeated += g.Count
		}
		countWeekly(&result, g.Occurrences, oldest, today)
	}
	return result
}

func isMeasured(g *group.Group) bool {
	// An unclear error is counted even if it happened once. Otherwise every one counted would be a repeat.
	return !g.Ignored && (g.Worthwhile || g.Typical.Class == record.Unclear)
}

func mondayOf(date string) string {
	sinceMonday := (int(record.ParseDay(date).Weekday()) + daysPerWeek - 1) % daysPerWeek
	return record.AddDays(date, -sinceMonday)
}

func weeksFrom(monday string) []group.Week {
	weeks := make([]group.Week, weeksShown+1)
	for i := range weeks {
		weeks[i].Monday = record.AddDays(monday, daysPerWeek*i)
	}
	return weeks
}

// countWeekly adds one group's occurrences to their weeks. Occurrences between oldest and the first week shown are
// not counted, but can make a later one a repeat.
func countWeekly(result *group.Recurrence, occurrences []group.Occurrence, oldest, today string) {
	const longAgo = -2 * repeatWindow // too early to make a repeat of any week shown
	previous := longAgo
	for _, o := range occurrences {
		date := o.Record.Date
		if date < oldest || date > today {
			continue
		}
		week := record.DaysBetween(oldest, date)/daysPerWeek - repeatWindow
		repeat := week-previous <= repeatWindow
		previous = week
		if week < 0 {
			continue
		}
		if o.InLesson {
			countIn(&result.Lessons[week], repeat)
		}
		if o.InSession {
			countIn(&result.Sessions[week], repeat)
		}
	}
}

func countIn(week *group.Week, repeat bool) {
	week.Total++
	if repeat {
		week.Repeats++
	}
}
