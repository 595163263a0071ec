package cache

import (
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// flatGroup has positions where a group has pointers, since gob would copy what they point at.
type flatGroup struct {
	Rest        group.Group
	TrapOf      int // the first group with its trap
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

// flatten keeps each trap once, since a trap is large and many groups have the same.
func flatten(groups []*group.Group, records []*record.Record) []flatGroup {
	recordAt, groupAt := positions(records), positions(groups)
	firstWith := map[*group.Trap]int{}
	all := make([]flatGroup, len(groups))
	for i, g := range groups {
		flat := flatGroup{Rest: *g, Typical: recordAt[g.Typical], TrapOf: i}
		flat.Rest.Records, flat.Rest.Typical, flat.Rest.Occurrences, flat.Rest.Maybe = nil, nil, nil, nil
		if first, known := firstWith[g.Trap]; known {
			flat.TrapOf, flat.Rest.Trap = first, nil
		} else {
			firstWith[g.Trap] = i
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
		all[i] = flat
	}
	return all
}

// restore undoes flatten.
func restore(all []flatGroup, records []*record.Record) []*group.Group {
	groups := make([]*group.Group, len(all))
	for i := range all {
		flat, g := &all[i], &all[i].Rest
		g.Typical, g.Trap = records[flat.Typical], all[flat.TrapOf].Rest.Trap
		for _, at := range flat.Records {
			g.Records = append(g.Records, records[at])
		}
		for _, o := range flat.Occurrences {
			occurrence := group.Occurrence{Record: records[o.Record], InLesson: o.InLesson, InSession: o.InSession}
			g.Occurrences = append(g.Occurrences, occurrence)
		}
		for _, n := range flat.Maybe {
			g.Maybe = append(g.Maybe, group.Neighbour{Group: &all[n.Group].Rest, Similarity: n.Similarity})
		}
		groups[i] = g
	}
	return groups
}
