package consult

import (
	"errors"
	"fmt"
	"slices"

	"jardim/internal/base/sets"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// unit is rows that stay together: one new row, or a part from an earlier answer.
type unit struct {
	rows []*record.Record
	part int // its place in the opinions' parts, or noPart
}

const noPart = -1

func (u *unit) isNew() bool { return u.part == noPart }

func (u *unit) shown() []*record.Record { return u.rows[:min(len(u.rows), 2)] }

// openSets returns the sets of units that share a group or a cause, and have at least one new row.
func (m State) openSets() [][]*unit {
	partOf := map[string]int{}
	for at, part := range m.Opinions.Parts {
		for _, id := range part {
			partOf[id] = at
		}
	}
	var rows []*record.Record
	var groupOf []string
	for _, g := range m.Groups {
		for _, r := range m.rowsOf(g) {
			rows, groupOf = append(rows, r), append(groupOf, g.ID)
		}
	}
	related := sets.New(len(rows))
	byGroup, byName := map[string]int{}, map[string]int{}
	for i, r := range rows {
		related.JoinByKey(byGroup, groupOf[i], i)
		if name := text.Key(m.Opinions.Causes[r.ID]); name != "" {
			related.JoinByKey(byName, name, i)
		}
	}

	all := make([][]*unit, len(rows))
	ofPart := map[int]*unit{}
	for i, r := range rows {
		root := related.Find(i)
		part, settled := partOf[r.ID]
		switch {
		case !settled:
			all[root] = append(all[root], &unit{rows: rows[i : i+1], part: noPart})
		case ofPart[part] == nil:
			ofPart[part] = &unit{rows: []*record.Record{r}, part: part}
			all[root] = append(all[root], ofPart[part])
		default:
			ofPart[part].rows = append(ofPart[part].rows, r)
		}
	}
	return slices.DeleteFunc(all, func(set []*unit) bool {
		return len(set) < 2 || !slices.ContainsFunc(set, (*unit).isNew)
	})
}

// fitted shortens a set that is too large for one question. The new rows that it leaves out go in the next.
func fitted(set []*unit) []*unit {
	if len(set) <= Batch {
		return set
	}
	settled := slices.DeleteFunc(slices.Clone(set), (*unit).isNew)
	settled = settled[:min(len(settled), Batch/2)]
	fresh := slices.DeleteFunc(slices.Clone(set), func(u *unit) bool { return !u.isNew() })
	return append(settled, fresh[:min(len(fresh), Batch-len(settled))]...)
}

// splitting asks which rows of each set one lesson would have prevented.
func (m State) splitting() *Question {
	open := m.openSets()
	if len(open) == 0 {
		return nil
	}
	p := newQuestionText(m.Language, Splitting)
	asked := labels[*unit]{}
	var units []*unit
	for n, set := range open {
		set = fitted(set)
		if n > 0 && len(units)+len(set) > Batch {
			break
		}
		p.heading("conjunto")
		for _, u := range set {
			p.rows(asked.add(u.rows[0].ID, u), u.shown())
		}
		units = append(units, set...)
	}
	take := func(answer reply, into *group.Opinions) error {
		parts, err := partsIn(answer.Groups, asked, units)
		if err == nil {
			into.Parts = withParts(into.Parts, parts)
		}
		return err
	}
	return &Question{Text: p.String(), Pass: Splitting, Rows: len(units), take: take}
}

// partsIn reads an answer's groups. A unit that is in none is a part by itself.
func partsIn(groups []joined, asked labels[*unit], units []*unit) (parts [][]*unit, err error) {
	placed := map[*unit]bool{}
	for _, members := range groups {
		var part []*unit
		if len(members.IDs) == 0 {
			return nil, errors.New("it has a group with no ids")
		}
		for _, label := range members.IDs {
			u, err := asked.find(label)
			if err != nil {
				return nil, err
			}
			if placed[u] {
				return nil, fmt.Errorf("it has %q in two places", label)
			}
			placed[u] = true
			part = append(part, u)
		}
		parts = append(parts, part)
	}
	for _, u := range units {
		if !placed[u] {
			parts = append(parts, []*unit{u})
		}
	}
	return parts, nil
}

// withParts replaces earlier parts with the new ones that contain them.
func withParts(earlier [][]string, parts [][]*unit) [][]string {
	all := slices.Clone(earlier)
	for _, part := range parts {
		var ids []string
		for _, u := range part {
			if u.isNew() {
				ids = append(ids, u.rows[0].ID)
			} else {
				ids, all[u.part] = append(ids, earlier[u.part]...), nil
			}
		}
		all = append(all, ids)
	}
	return slices.DeleteFunc(all, func(ids []string) bool { return len(ids) == 0 })
}
