package cluster

import (
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

const (
	daysPerWeek = 7
	weeksShown  = 12 // before the current one
	memory      = 8  // weeks in which an earlier occurrence makes a repeat
)

// Measure computes recurrence over the ranked groups that are mistakes.
func Measure(groups []*group.Group, today string) group.Recurrence {
	firstShown := record.AddDays(mondayOf(today), -daysPerWeek*weeksShown)
	oldest := record.AddDays(firstShown, -daysPerWeek*memory)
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
	// An unclear error counts even alone, or only its repeats would be counted.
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

// countWeekly adds one group's occurrences to their weeks. Those from oldest to
// the first week shown only make repeats of later ones.
func countWeekly(result *group.Recurrence, occurrences []group.Occurrence, oldest, today string) {
	const longAgo = -2 * memory // out of the memory of every week shown
	previous := longAgo
	for _, o := range occurrences {
		date := o.Record.Date
		if date < oldest || date > today {
			continue
		}
		week := record.DaysBetween(oldest, date)/daysPerWeek - memory
		repeat := week-previous <= memory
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
