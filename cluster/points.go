package cluster

import (
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// The weights of the points. docs/method.md explains them.
const (
	perOccurrence = 3
	fullyCounted  = 10 // further occurrences add 1 each
	perProject    = 5
	perRung       = 1
	perRelapse    = 2 // for each occurrence after the first lesson; doubled if it is in a transcript
	maxRelapse    = 20
)

func points(g *group.Group, today string) group.Points {
	return group.Points{
		Occurrences: perOccurrence*min(g.Count, fullyCounted) + max(0, g.Count-fullyCounted),
		Projects:    perProject * len(g.Projects),
		Climb:       perRung * int(g.Target-g.Rung),
		Recency:     recencyPoints(g, today),
		Written:     relapsePoints(g),
	}
}

func recencyPoints(g *group.Group, today string) (points int) {
	for _, o := range g.Occurrences { // oldest first, so the latest decides
		date := o.Record.Date
		if date == "" || date > today {
			continue
		}
		switch age := record.DaysBetween(date, today); {
		case age <= daysPerWeek:
			points = 10
		case age <= 4*daysPerWeek:
			points = 6
		case age <= 8*daysPerWeek:
			points = 3
		}
	}
	return points
}

func relapsePoints(g *group.Group) (points int) {
	if g.Written == "" {
		return 0
	}
	for _, o := range g.Occurrences {
		if o.Record.Date <= g.Written {
			continue
		}
		points += perRelapse
		if o.InSession {
			points += perRelapse
		}
	}
	return min(points, maxRelapse)
}
