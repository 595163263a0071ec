// Package atlas keeps the last analysis, so that looking at groups needs neither the store nor its lock,
// and a run repeats no grouping or replay whose inputs are the same.
// These are only copies: one that is missing, damaged or of another layout is made again.
package atlas

import (
	"encoding/gob"
	"errors"

	"jardim/internal/base/fsx"
	"jardim/internal/knowledge"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/setup/config"
)

// layout changes with the meaning of what is saved.
const layout = 2

// Atlas is the file.
type Atlas struct{ Dirs config.Dirs }

func (a Atlas) path() string { return a.Dirs.InData("grupos.cache") }

// head is a snapshot with no commands or warnings. Its records and its groups follow it in the file.
type head struct {
	Layout   int
	Stamp    Stamp
	Snapshot snapshot.Snapshot
}

// Save keeps a snapshot, with the stamp that was taken before it was made.
func (a Atlas) Save(s *snapshot.Snapshot, stamp Stamp) error {
	rest := *s
	rest.Records, rest.Groups, rest.Commands, rest.Warnings, rest.Guards = nil, nil, nil, nil, nil
	for _, guard := range s.Guards {
		rest.Guards = append(rest.Guards, snapshot.Guard{Rule: guard.Rule, Installed: guard.Installed})
	}
	return save(a.path(), func(to *gob.Encoder) error {
		return errors.Join(
			to.Encode(head{Layout: layout, Stamp: stamp, Snapshot: rest}),
			encodeAll(to, s.Records, func(r *record.Record) *record.Record { return r }),
			encodeAll(to, s.Groups, flattener(s.Records, s.Groups)),
		)
	})
}

// Load returns the snapshot and its stamp, or nil.
func (a Atlas) Load(base *knowledge.Base) (*snapshot.Snapshot, Stamp) {
	var kept head
	var flat []*flatGroup
	err := load(a.path(), func(from *gob.Decoder) (err error) {
		if err := from.Decode(&kept); err != nil {
			return err
		}
		kept.Snapshot.Records, err = decodeAll[record.Record](from)
		if err == nil {
			flat, err = decodeAll[flatGroup](from)
		}
		return err
	})
	groups, whole := restore(flat, kept.Snapshot.Records, base)
	if err != nil || kept.Layout != layout || !whole {
		return nil, Stamp{}
	}
	kept.Snapshot.Groups = groups
	return &kept.Snapshot, kept.Stamp
}

// IsBehind reports whether there is a copy, from before the latest decision.
func (a Atlas) IsBehind() bool {
	var kept head
	err := load(a.path(), func(from *gob.Decoder) error { return from.Decode(&kept) })
	return err == nil && kept.Stamp.Grouping != a.GroupingStamp()
}

// Clear deletes the copies that hold anything of the evidence.
func (a Atlas) Clear() error {
	return errors.Join(fsx.Remove(a.path()), fsx.Remove(a.Dirs.InData(groupingFile)))
}
