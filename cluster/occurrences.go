package cluster

import (
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// countOccurrences counts each lesson and each root session once. A lesson and
// the session that it cites, or one of its project and day, are one.
func countOccurrences(g *group.Group) {
	if len(g.Records) == 1 {
		r := g.Records[0]
		g.Occurrences = []group.Occurrence{{Record: r, InLesson: r.Kind == record.Lesson, InSession: r.Kind != record.Lesson}}
		g.Count, g.Projects = max(1, r.Repeats), []string{r.Project}
		return
	}
	type day struct{ project, date string }
	ofSession, ofRecord := map[string]int{}, map[string]int{}
	unwritten := map[day][]int{}
	for _, r := range g.Records {
		if r.Kind == record.Lesson {
			continue
		}
		at, seen := ofSession[r.Session]
		if !seen {
			at = len(g.Occurrences)
			ofSession[r.Session] = at
			g.Occurrences = append(g.Occurrences, group.Occurrence{Record: r, InSession: true})
		}
		ofRecord[r.ID] = at
		if key := (day{r.Project, r.Date}); r.Date != "" && !slices.Contains(unwritten[key], at) {
			unwritten[key] = append(unwritten[key], at)
		}
	}
	for _, r := range g.Of(record.Lesson) {
		g.Count = max(g.Count, r.Repeats)
		sameDay := unwritten[day{r.Project, r.Date}]
		if at, cited := ofRecord[r.Evidence]; cited {
			g.Occurrences[at].InLesson = true
		} else if free := slices.IndexFunc(sameDay, func(at int) bool { return !g.Occurrences[at].InLesson }); free >= 0 {
			g.Occurrences[sameDay[free]].InLesson = true
		} else {
			g.Occurrences = append(g.Occurrences, group.Occurrence{Record: r, InLesson: true})
		}
	}
	slices.SortFunc(g.Occurrences, func(a, b group.Occurrence) int { return record.Chronological(a.Record, b.Record) })
	g.Count = max(g.Count, len(g.Occurrences))
	seen := map[string]bool{}
	for _, o := range g.Occurrences {
		if !seen[o.Record.Project] {
			seen[o.Record.Project], g.Projects = true, append(g.Projects, o.Record.Project)
		}
	}
}

const (
	weeksShown = 12
	memory     = 8 // weeks in which an earlier occurrence makes a repeat
)

// Measure computes recurrence over the ranked groups that are mistakes.
func Measure(groups []*group.Group, today string) group.Recurrence {
	monday := record.AddDays(today, -(int(record.ParseDay(today).Weekday())+6)%7)
	first := record.AddDays(monday, -7*weeksShown)
	var result group.Recurrence
	for week := range weeksShown + 1 {
		result.Lessons = append(result.Lessons, group.Week{Monday: record.AddDays(first, 7*week)})
	}
	result.Sessions = slices.Clone(result.Lessons)
	oldest := record.AddDays(first, -7*memory)
	for _, g := range groups {
		// An unclear error counts even alone, or only its repeats would be counted.
		if g.Ignored || !g.Worthwhile && g.Typical.Class != record.Unclear {
			continue
		}
		if result.Occurrences += g.Count; g.Count > 1 {
			result.InRepeated += g.Count
		}
		previous := -2 * memory
		for _, o := range g.Occurrences {
			if o.Record.Date < oldest || o.Record.Date > today {
				continue
			}
			week := record.DaysBetween(oldest, o.Record.Date)/7 - memory
			repeat := 0
			if previous >= week-memory && previous > -2*memory {
				repeat = 1
			}
			if previous = week; week >= 0 && o.InLesson {
				result.Lessons[week].Total++
				result.Lessons[week].Repeats += repeat
			}
			if week >= 0 && o.InSession {
				result.Sessions[week].Total++
				result.Sessions[week].Repeats += repeat
			}
		}
	}
	return result
}
