package cluster

import (
	"cmp"
	"slices"

	"jardim/internal/base/parallel"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// Rank places each group on the ladder, given its Shield, and sorts the groups:
// candidates first, by points.
func Rank(groups []*group.Group, base *knowledge.Base, today string) {
	parallel.For(len(groups), func(i int) {
		g := groups[i]
		lessons := g.Of(record.Lesson)
		g.Worthwhile = isWorthwhile(g)
		g.Rung = standing(g, lessons)
		g.Target = max(g.Rung, target(g, base))
		if len(lessons) > 0 && lessons[0].Date != "" && g.Count > 1 {
			g.Written = lessons[0].Date
			g.SinceWritten = len(g.After(g.Written))
		}
		decide(g, lessons)
		if g.Repeated() {
			g.Points = points(g, today)
		}
	})
	slices.SortStableFunc(groups, func(a, b *group.Group) int {
		return cmp.Or(tier(a)-tier(b), b.Points.Total()-a.Points.Total(), b.Count-a.Count)
	})
}

func tier(g *group.Group) int {
	switch {
	case g.Candidate && !g.ByClient():
		return 0
	case g.Candidate:
		return 1
	case g.Repeated():
		return 2
	}
	return 3
}

func isWorthwhile(g *group.Group) bool {
	return slices.ContainsFunc(g.Records, func(r *record.Record) bool {
		return r.Kind != record.Error || r.Class == record.Habit || r.Class == record.Unclear && g.Count > 1
	})
}

// standing is the commonest rung among the lessons' fixes, raised by what protects the group.
func standing(g *group.Group, lessons []*record.Record) record.Rung {
	var votes knowledge.Votes
	for _, lesson := range lessons {
		votes[lesson.Rung]++
	}
	rung, _ := votes.Winner()
	if g.Resolved != nil {
		rung = g.Resolved.Rung
	}
	if g.Shield.Proven {
		rung = max(rung, record.Test)
	}
	if g.Shield.Installed {
		rung = max(rung, record.Hook)
	}
	return rung
}

func target(g *group.Group, base *knowledge.Base) record.Rung {
	switch {
	case g.Trap != nil:
		return g.Trap.Target
	case !g.Worthwhile:
		return record.Text
	case g.Typical.Kind == record.Deviation:
		return record.Hook
	case slices.ContainsFunc(g.Records, func(r *record.Record) bool { return r.Retry != "" }):
		return record.Hook
	}
	const enoughTexts = 20
	var votes knowledge.Votes
	for _, r := range g.Records[:min(len(g.Records), enoughTexts)] {
		if isProse(r) {
			base.VoteTarget(&votes, r.Problem+"\n"+r.Fix)
		}
	}
	switch rung, weight := votes.Winner(); {
	case weight >= max(2, min(len(g.Records), enoughTexts)):
		return rung
	case g.Typical.Kind == record.Error:
		return record.Probe
	case g.Typical.Kind == record.Correction:
		return record.Checklist
	}
	return record.Test
}

func decide(g *group.Group, lessons []*record.Record) {
	if !g.Repeated() {
		return
	}
	settled := ""
	if g.Shield.Installed {
		settled = g.Shield.Since
	}
	if g.Resolved != nil {
		settled = max(settled, g.Resolved.Date)
	}
	switch {
	case settled != "":
		g.CameBack = len(g.After(settled)) > 0
		g.Candidate = g.CameBack
	case g.Typical.Kind == record.Deviation:
		g.Candidate = len(g.Occurrences) > len(g.Projects) // it recurs within a project
	default:
		// A fix protects only its own project, and a strong one that did not hold needs another look.
		relapsed := slices.ContainsFunc(lessons, func(r *record.Record) bool {
			return r.Rung >= record.Test && r.Date != "" && slices.ContainsFunc(g.Occurrences, func(o group.Occurrence) bool { return o.Record.Date > r.Date })
		})
		g.Candidate = g.Target > g.Rung || !g.Shield.Proven && (len(g.Projects) > 1 || relapsed)
	}
}

// The weights of the points. docs/method.md explains them.
const (
	perOccurrence = 3
	fullyCounted  = 10 // further occurrences add 1 each
	perProject    = 5
	perRung       = 1
	perRelapse    = 2 // after it was written down; twice that if a transcript shows it
	maxRelapse    = 20
)

func points(g *group.Group, today string) group.Points {
	p := group.Points{
		Occurrences: perOccurrence*min(g.Count, fullyCounted) + max(0, g.Count-fullyCounted),
		Projects:    perProject * len(g.Projects),
		Climb:       perRung * int(g.Target-g.Rung),
	}
	for _, o := range g.Occurrences {
		date := o.Record.Date
		if date != "" && date <= today {
			switch age := record.DaysBetween(date, today); {
			case age <= 7:
				p.Recency = 10
			case age <= 28:
				p.Recency = 6
			case age <= 56:
				p.Recency = 3
			}
		}
		if g.Written != "" && date > g.Written {
			if p.Written += perRelapse; o.InSession {
				p.Written += perRelapse
			}
		}
	}
	p.Written = min(p.Written, maxRelapse)
	return p
}
