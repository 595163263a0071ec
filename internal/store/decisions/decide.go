package decisions

import (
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
	// anchors is how many of a group's records a decision names: enough that some survive edits, and few enough to keep
	// the file readable.
	anchors   = 30
	noteLimit = 100
)

// About is a decision about whole groups: to join them, to tell two apart, or to ignore one.
func About(s *snapshot.Snapshot, action group.Action, groups ...*group.Group) group.Decision {
	decision := group.Decision{
		Action:  action,
		Note:    group.Title(s.Language, groups[0]),
		Groups:  []string{groups[0].ID},
		Records: anchorsOf(groups[0].Records),
	}
	for _, g := range groups[1:] {
		decision.Groups = append(decision.Groups, g.ID)
		decision.Others = append(decision.Others, anchorsOf(g.Records)...)
	}
	return decision
}

// Resolve is the decision that a group has been fixed, on some rung.
func Resolve(s *snapshot.Snapshot, g *group.Group, rung record.Rung) group.Decision {
	decision := About(s, group.Resolve, g)
	decision.Rung = rung
	return decision
}

// Snooze is the decision to keep a group from being a candidate until a day.
func Snooze(s *snapshot.Snapshot, g *group.Group, until string) group.Decision {
	decision := About(s, group.Snooze, g)
	decision.Until, decision.Count = until, g.Count
	return decision
}

// Split is the decision to take records, named by id or file:line, out of their group into one of their own.
func Split(s *snapshot.Snapshot, names []string) (group.Decision, error) {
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
	return group.Decision{
		Action:  group.Split,
		Note:    text.Cut(moved[0].Problem, noteLimit),
		Groups:  []string{from.ID},
		Records: idsOf(moved),
		Others:  anchorsOf(staying),
	}, nil
}

// recordsNamed finds one record for each name, and at least one in all. It ignores a group's id.
func recordsNamed(s *snapshot.Snapshot, names []string) ([]*record.Record, error) {
	var all []*record.Record
	for _, name := range names {
		found := Named(s, name)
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

// Named finds records by id, by file and line, or as the report shows them.
func Named(s *snapshot.Snapshot, name string) []*record.Record {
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
