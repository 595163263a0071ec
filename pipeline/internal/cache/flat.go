package cache

import (
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// flatGroup has positions where a group has pointers.
type flatGroup struct {
	Rest        group.Group
	Trap        string
	Records     []int
	Typical     int
	Occurrences []flatOccurrence
	Maybe       []flatNeighbour
}

type flatOccurrence struct {
	Record              int
	InLesson, InSession bool
}

type flatNeighbour struct {
	Group      int
	Similarity float64
}

func positions[T comparable](all []T) map[T]int {
	at := make(map[T]int, len(all))
	for i, each := range all {
		at[each] = i
	}
	return at
}

func flattener(records []*record.Record, groups []*group.Group) func(*group.Group) flatGroup {
	recordAt, groupAt := positions(records), positions(groups)
	return func(g *group.Group) flatGroup {
		flat := flatGroup{Rest: *g, Typical: recordAt[g.Typical]}
		flat.Rest.Records, flat.Rest.Typical, flat.Rest.Occurrences, flat.Rest.Maybe = nil, nil, nil, nil
		if g.Trap != nil {
			flat.Trap, flat.Rest.Trap = g.Trap.ID, nil
		}
		for _, r := range g.Records {
			flat.Records = append(flat.Records, recordAt[r])
		}
		for _, o := range g.Occurrences {
			flat.Occurrences = append(flat.Occurrences, flatOccurrence{recordAt[o.Record], o.InLesson, o.InSession})
		}
		for _, n := range g.Maybe {
			flat.Maybe = append(flat.Maybe, flatNeighbour{groupAt[n.Group], n.Similarity})
		}
		return flat
	}
}

// restore undoes the flattening. whole is false if a position or a trap is not there.
func restore(all []*flatGroup, records []*record.Record, base *knowledge.Base) (groups []*group.Group, whole bool) {
	whole = true
	for i := range all {
		groups = append(groups, &all[i].Rest)
	}
	for i, g := range groups {
		flat := all[i]
		g.Typical = lookUp(records, flat.Typical, &whole)
		if flat.Trap != "" {
			g.Trap = base.Trap(flat.Trap)
			whole = whole && g.Trap != nil
		}
		for _, at := range flat.Records {
			g.Records = append(g.Records, lookUp(records, at, &whole))
		}
		for _, o := range flat.Occurrences {
			r := lookUp(records, o.Record, &whole)
			g.Occurrences = append(g.Occurrences,
				group.Occurrence{Record: r, InLesson: o.InLesson, InSession: o.InSession})
		}
		for _, n := range flat.Maybe {
			g.Maybe = append(g.Maybe, group.Neighbour{Group: lookUp(groups, n.Group, &whole), Similarity: n.Similarity})
		}
	}
	return groups, whole
}

func lookUp[T any](all []*T, at int, found *bool) *T {
	if at < 0 || at >= len(all) {
		*found = false
		return nil
	}
	return all[at]
}
