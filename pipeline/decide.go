package pipeline

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonedit"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/setup/config"
	"jardim/internal/verify/proof"
	"jardim/report"
)

const (
	// anchors is how many of a group's records a decision names: enough to
	// outlast edits, and few enough to keep the file readable.
	anchors = 30
)

// Decisions returns the user's decisions about groups, oldest first.
func (g *Garden) Decisions() ([]group.Decision, error) {
	var all []group.Decision
	err := datafile.ReadJSON(g.Dirs.InConfig(config.DecisionsFile), &all)
	return all, err
}

// FindGroup returns the group with this id, or the one that holds the record with this id.
func FindGroup(o *snapshot.Snapshot, id string) (*group.Group, error) {
	for _, each := range o.Groups {
		if each.Is(id) || slices.ContainsFunc(each.Records, func(r *record.Record) bool { return r.ID == id }) {
			return each, nil
		}
	}
	return nil, fmt.Errorf("the last run has no group or record %q; `jardim grupos listar` shows them", id)
}

func idsOf(records []*record.Record, limit int) []string {
	var ids []string
	for _, r := range records[:min(len(records), limit)] {
		ids = append(ids, r.ID)
	}
	return ids
}

// Decide records a decision about whole groups: to join them, to tell two
// apart, or to ignore or resolve one. rung serves only to resolve.
func (g *Garden) Decide(o *snapshot.Snapshot, action group.Action, rung record.Rung, groups ...*group.Group) (group.Decision, error) {
	decision := group.Decision{Action: action, Rung: rung, Note: report.Title(o, groups[0]), Records: idsOf(groups[0].Records, anchors)}
	for i, each := range groups {
		if slices.Contains(groups[:i], each) {
			return decision, fmt.Errorf("%s: %w", each.ID, ErrSameGroup)
		}
		if decision.Groups = append(decision.Groups, each.ID); i > 0 {
			decision.Others = append(decision.Others, idsOf(each.Records, anchors)...)
		}
	}
	return g.keep(decision)
}

// ErrSameGroup is a group that was named twice.
var ErrSameGroup = errors.New("these are already one group")

// recordsNamed finds records by id, by file and line, or as the report shows them.
func recordsNamed(o *snapshot.Snapshot, name string) (found []*record.Record) {
	path := fsx.Abs(name)
	for _, r := range o.Records {
		if r.ID == name {
			return []*record.Record{r}
		}
		if r.Place() == path || report.Place(o, r) == name {
			found = append(found, r)
		}
	}
	return found
}

// Split takes records, named by id or file:line, out of their group into one of their own.
func (g *Garden) Split(o *snapshot.Snapshot, names []string) (group.Decision, error) {
	var moved []*record.Record
	for _, name := range names {
		switch found := recordsNamed(o, name); {
		case len(found) == 1:
			moved = append(moved, found[0])
		case len(found) > 1:
			return group.Decision{}, fmt.Errorf("%q could be any of %s; give one id", name, strings.Join(idsOf(found, len(found)), ", "))
		case group.Find(o.Groups, name) == nil:
			return group.Decision{}, fmt.Errorf("the last run has no record %q; `jardim grupos mostrar GROUP` shows the ids", name)
		}
	}
	if len(moved) == 0 {
		return group.Decision{}, fmt.Errorf("name the records that should leave %s; `jardim grupos mostrar %[1]s` shows their ids", names[0])
	}
	from, err := FindGroup(o, moved[0].ID)
	if err != nil {
		return group.Decision{}, err
	}
	staying := slices.DeleteFunc(slices.Clone(from.Records), func(r *record.Record) bool { return slices.Contains(moved, r) })
	if len(staying)+len(moved) != len(from.Records) || len(staying) == 0 {
		return group.Decision{}, fmt.Errorf("the records must be some, and not all, of one group; %s has %d", from.ID, len(from.Records))
	}
	return g.keep(group.Decision{
		Action: group.Split, Note: text.Cut(moved[0].Problem, 100), Groups: []string{from.ID},
		Records: idsOf(moved, len(moved)), Others: idsOf(staying, anchors),
	})
}

func (g *Garden) editDecisions(change func(doc *jsonedit.Document, all []group.Decision) error) error {
	unlock, err := fsx.Lock(g.Dirs.InData("decisoes.lock"), time.Minute, nil)
	if err != nil {
		return err
	}
	defer unlock()
	all, err := g.Decisions()
	if err != nil {
		return err
	}
	doc, err := jsonedit.Open(g.Dirs.InConfig(config.DecisionsFile), "[]")
	if err != nil {
		return err
	}
	if err := change(doc, all); err != nil {
		return err
	}
	return doc.Save(fsx.Shared)
}

func (g *Garden) keep(decision group.Decision) (group.Decision, error) {
	decision.Date = g.Today
	err := g.editDecisions(func(doc *jsonedit.Document, all []group.Decision) error {
		for n := len(all) + 1; decision.ID == "" || slices.ContainsFunc(all, func(d group.Decision) bool { return d.ID == decision.ID }); n++ {
			decision.ID = fmt.Sprintf("d%d", n)
		}
		return jsonedit.Add(doc, decision)
	})
	return decision, err
}

// Undo removes a decision: the one with this id, the last about this group, or with "" the last of all.
func (g *Garden) Undo(id string) (undone group.Decision, err error) {
	err = g.editDecisions(func(doc *jsonedit.Document, all []group.Decision) error {
		for i, decision := range slices.Backward(all) {
			if id == "" || decision.ID == id || slices.Contains(decision.Groups, id) || slices.Contains(decision.Records, id) {
				undone = decision
				doc.Remove(doc.Root(), doc.Root().Children()[i])
				return nil
			}
		}
		return errors.New("there is no such decision to undo; `jardim grupos decisoes` lists them")
	})
	return undone, err
}

// CheckLessonTags marks the tags that name no group as orphaned. A machine that
// has never made a report, such as CI, has no groups to compare them with.
func (g *Garden) CheckLessonTags(found *proof.Report) error {
	if !fsx.IsFile(g.Dirs.InData(config.LastRunFile)) {
		return nil
	}
	m, err := g.remember()
	if err != nil {
		return err
	}
	defer m.Close()
	found.Orphan(func(id string) bool { _, born := m.identities.Born[id]; return born })
	return nil
}
