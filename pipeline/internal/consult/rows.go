package consult

import (
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// isProse is true of the records that the model groups. Errors, corrections about a failing check and the messages of
// a standing rule are grouped by signature.
func isProse(r *record.Record) bool {
	return r.Kind == record.Lesson || r.Kind == record.Correction && !r.SkippedCheck() && r.StandingRule() == ""
}

// proseOf returns the lessons and corrections of a group that may be sent.
func (m State) proseOf(g *group.Group) []*record.Record {
	if g.Ignored {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(g.Records), func(r *record.Record) bool {
		return !isProse(r) || !m.maySend(r) || m.notYet[r.ID]
	})
}

// entry is a row to be grouped, and the id of the group that it is in now.
type entry struct {
	*record.Record
	group string
}

// entries returns the lessons, the corrections and the standing rules that may be sent. A rule is one row, under its
// own id. A group's rows are adjacent, so that they are likelier to get one name.
func (m State) entries() (all []entry) {
	known := m.knownRules()
	for _, g := range m.Groups {
		for _, r := range g.Of(record.Standing) {
			if rule, isNew := known[r.StandingRule()]; isNew && !g.Ignored && m.maySend(r) {
				row := &record.Record{ID: rule.id, Kind: record.Standing, Problem: rule.wording}
				all = append(all, entry{row, g.ID})
				delete(known, rule.id)
			}
		}
		for _, r := range m.proseOf(g) {
			all = append(all, entry{r, g.ID})
		}
	}
	return all
}
