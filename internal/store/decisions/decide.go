package decisions

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

const (
	// anchors is how many of a group's records a decision names: enough to
	// outlast edits, and few enough to keep the file readable.
	anchors   = 30
	noteLimit = 100
)

// ErrSameGroup is a group that was named twice.
var ErrSameGroup = errors.New("these are already one group")

// Decide records a decision about whole groups: to join them, to tell two
// apart, or to ignore or resolve one. rung serves only to resolve.
func (b Book) Decide(
	s *snapshot.Snapshot, action group.Action, rung record.Rung, groups ...*group.Group,
) (group.Decision, error) {
	decision := group.Decision{
		Action:  action,
		Rung:    rung,
		Note:    group.Title(s.Language, groups[0]),
		Records: anchorsOf(groups[0].Records),
	}
	for i, g := range groups {
		if slices.Contains(groups[:i], g) {
			return decision, fmt.Errorf("%s: %w", g.ID, ErrSameGroup)
		}
		decision.Groups = append(decision.Groups, g.ID)
		if i > 0 {
			decision.Others = append(decision.Others, anchorsOf(g.Records)...)
		}
	}
	return b.add(decision)
}

// Snooze keeps a group from being a candidate until a day.
func (b Book) Snooze(s *snapshot.Snapshot, g *group.Group, until string) (group.Decision, error) {
	return b.add(group.Decision{
		Action:  group.Snooze,
		Note:    group.Title(s.Language, g),
		Groups:  []string{g.ID},
		Records: anchorsOf(g.Records),
		Until:   until,
		Count:   g.Count,
	})
}

// Split takes records, named by id or file:line, out of their group into one of their own.
func (b Book) Split(s *snapshot.Snapshot, names []string) (group.Decision, error) {
	moved, err := recordsNamed(s, names)
	if err != nil {
		return group.Decision{}, err
	}
	from, err := s.Find(moved[0].ID)
	if err != nil {
		return group.Decision{}, err
	}
	staying := slices.DeleteFunc(slices.Clone(from.Records), func(r *record.Record) bool {
		return slices.Contains(moved, r)
	})
	if len(staying)+len(moved) != len(from.Records) || len(staying) == 0 {
		const format = "the records must be some, and not all, of one group; %s has %d"
		return group.Decision{}, fmt.Errorf(format, from.ID, len(from.Records))
	}
	return b.add(group.Decision{
		Action:  group.Split,
		Note:    text.Cut(moved[0].Problem, noteLimit),
		Groups:  []string{from.ID},
		Records: idsOf(moved),
		Others:  anchorsOf(staying),
	})
}

// Mark records that a message is, or is not, a correction.
func (b Book) Mark(action group.Action, message *record.Record) (group.Decision, error) {
	return b.add(group.Decision{Action: action, Note: message.Problem, Records: []string{message.ID}})
}

// recordsNamed finds one record for each name, and at least one in all. A group's id is passed over.
func recordsNamed(s *snapshot.Snapshot, names []string) ([]*record.Record, error) {
	var all []*record.Record
	for _, name := range names {
		found := AnsweringTo(s, name)
		if len(found) > 1 {
			return nil, fmt.Errorf("%q could be any of %s; give one id", name, strings.Join(idsOf(found), ", "))
		}
		if len(found) == 0 && group.Find(s.Groups, name) == nil {
			return nil, fmt.Errorf("the last run has no record %q; `jardim grupos mostrar GROUP` shows the ids", name)
		}
		all = append(all, found...)
	}
	if len(all) == 0 {
		const format = "name the records that should leave %s; `jardim grupos mostrar %[1]s` shows their ids"
		return nil, fmt.Errorf(format, names[0])
	}
	return all, nil
}

// AnsweringTo finds records by id, by file and line, or as the report shows them.
func AnsweringTo(s *snapshot.Snapshot, name string) []*record.Record {
	var found []*record.Record
	path := fsx.Abs(name)
	for _, r := range s.Records {
		if r.ID == name {
			return []*record.Record{r}
		}
		if r.Place() == path || group.Place(s.Folders, r) == name {
			found = append(found, r)
		}
	}
	return found
}

func anchorsOf(records []*record.Record) []string { return idsOf(records[:min(len(records), anchors)]) }

func idsOf(records []*record.Record) []string {
	var ids []string
	for _, r := range records {
		ids = append(ids, r.ID)
	}
	return ids
}
