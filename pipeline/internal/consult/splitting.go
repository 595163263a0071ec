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
	part []string // nil for a new row
}

func (u *unit) isNew() bool { return u.part == nil }

func (u *unit) shown() []*record.Record { return u.rows[:min(len(u.rows), 2)] }

// openSets returns the sets of units that share a group or a cause, and have at least one new row.
func (m State) openSets() [][]*unit {
	partOf := map[string]int{}
	for at, part := range m.Opinions.Parts {
		for _, id := range part {
			partOf[id] = at
		}
	}
	rows := m.entries()
	related := sets.New(len(rows))
	byGroup, byName := map[string]int{}, map[string]int{}
	for i, r := range rows {
		related.JoinByKey(byGroup, r.group, i)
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
			all[root] = append(all[root], &unit{rows: []*record.Record{r.Record}})
		case ofPart[part] == nil:
			ofPart[part] = &unit{rows: []*record.Record{r.Record}, part: m.Opinions.Parts[part]}
			all[root] = append(all[root], ofPart[part])
		default:
			ofPart[part].rows = append(ofPart[part].rows, r.Record)
		}
	}
	return slices.DeleteFunc(all, func(set []*unit) bool {
		return len(set) < 2 || !slices.ContainsFunc(set, (*unit).isNew)
	})
}

// fitted shortens a set that is too large for one question. The new rows that it leaves out go in the next.
func fitted(set []*unit) []*unit {
	if len(set) <= rowsAsked {
		return set
	}
	settled := slices.DeleteFunc(slices.Clone(set), (*unit).isNew)
	settled = settled[:min(len(settled), rowsAsked/2)]
	fresh := slices.DeleteFunc(slices.Clone(set), func(u *unit) bool { return !u.isNew() })
	return append(settled, fresh[:min(len(fresh), rowsAsked-len(settled))]...)
}

// splitting asks which rows of each set one lesson would have prevented.
func (m State) splitting() (questions []*Question) {
	for open := m.openSets(); len(open) > 0; {
		var batch [][]*unit
		for size := 0; len(open) > 0 && (size == 0 || size+len(open[0]) <= rowsAsked); open = open[1:] {
			batch = append(batch, fitted(open[0]))
			size += len(open[0])
		}
		questions = append(questions, m.splittingQuestion(batch))
	}
	return questions
}

func (m State) splittingQuestion(batch [][]*unit) *Question {
	p := newQuestionText(m.Language, Splitting)
	asked := labels[*unit]{}
	for _, set := range batch {
		p.heading("conjunto")
		for _, u := range set {
			p.rows(asked.add(u.rows[0].ID, u), m.rows(u.shown())...)
		}
	}
	units := slices.Concat(batch...)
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
	var added [][]string
	replaced := map[string]bool{} // by a part's first id
	for _, part := range parts {
		var ids []string
		for _, u := range part {
			if u.isNew() {
				ids = append(ids, u.rows[0].ID)
			} else {
				ids = append(ids, u.part...)
				replaced[u.part[0]] = true
			}
		}
		added = append(added, ids)
	}
	kept := slices.DeleteFunc(earlier, func(ids []string) bool { return len(ids) == 0 || replaced[ids[0]] })
	return append(kept, added...)
}
