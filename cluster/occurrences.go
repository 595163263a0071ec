package cluster

import (
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// countOccurrences counts each root session once, and each lesson entry once however many bullets it has. A lesson
// and a session are one occurrence if the lesson cites the session, or has the same project and day.
func countOccurrences(g *group.Group) {
	lessons := g.Of(record.Lesson)
	found := occurrences{ofSession: map[string]int{}}
	if len(lessons) > 0 {
		found.ofRecord, found.ofDay = map[string]int{}, map[projectDay][]int{}
	}
	for _, r := range g.Records {
		g.Count = max(g.Count, r.Repeats)
		if r.Kind != record.Lesson {
			found.addFromSession(r)
		}
	}
	counted := map[entry]bool{}
	for _, lesson := range lessons {
		if at := (entry{lesson.File, lesson.Entry}); at.line == 0 || !counted[at] {
			counted[at] = true
			found.addLesson(lesson)
		}
	}
	slices.SortFunc(found.all, func(a, b group.Occurrence) int { return record.Chronological(a.Record, b.Record) })
	g.Occurrences = found.all
	g.Count = max(g.Count, len(found.all))
	g.Projects = projectsOf(found.all)
}

// entry is a heading of a lesson file.
type entry struct {
	file string
	line int
}

type projectDay struct{ project, date string }

// occurrences collects the occurrences of one group. The maps hold the indexes of its sessions in all.
type occurrences struct {
	all       []group.Occurrence
	ofSession map[string]int
	ofRecord  map[string]int
	ofDay     map[projectDay][]int
}

func (o *occurrences) addFromSession(r *record.Record) {
	at, seen := o.ofSession[r.Session]
	if !seen {
		at = len(o.all)
		o.ofSession[r.Session] = at
		o.all = append(o.all, group.Occurrence{Record: r, InSession: true})
	}
	if o.ofRecord == nil { // the group has no lessons, and only addLesson reads these maps
		return
	}
	o.ofRecord[r.ID] = at
	day := projectDay{r.Project, r.Date}
	if r.Date != "" && !slices.Contains(o.ofDay[day], at) {
		o.ofDay[day] = append(o.ofDay[day], at)
	}
}

// addLesson must be called after all the sessions were added.
func (o *occurrences) addLesson(lesson *record.Record) {
	if at, cited := o.ofRecord[lesson.Evidence]; cited {
		o.all[at].InLesson = true
		return
	}
	for _, at := range o.ofDay[projectDay{lesson.Project, lesson.Date}] {
		if !o.all[at].InLesson {
			o.all[at].InLesson = true
			return
		}
	}
	o.all = append(o.all, group.Occurrence{Record: lesson, InLesson: true})
}

func projectsOf(all []group.Occurrence) (projects []string) {
	seen := map[string]bool{}
	for _, o := range all {
		if project := o.Record.Project; !seen[project] {
			seen[project] = true
			projects = append(projects, project)
		}
	}
	return projects
}
