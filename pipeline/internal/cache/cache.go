// Package cache keeps the last analysis, so that looking at groups needs neither the store nor its lock,
// and a run repeats no grouping or replay whose inputs are the same.
// These are only copies: one that is missing, damaged or of another layout is made again.
package cache

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"

	"golang.org/x/sync/errgroup"

	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/knowledge"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

// layout changes with the meaning of what is saved.
const layout = 3

// Atlas is the file.
type Atlas struct{ Dirs config.Dirs }

func (a Atlas) path() string { return a.Dirs.InData("grupos.cache") }

// head is a snapshot with no commands or warnings. Its groups and its records follow it
// in the file, the groups as a stream of their own, so that the two are decoded side by side.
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
		var groups bytes.Buffer
		return errors.Join(
			to.Encode(head{Layout: layout, Stamp: stamp, Snapshot: rest}),
			encodeAll(gob.NewEncoder(&groups), s.Groups, flattener(s.Records, s.Groups)),
			to.Encode(groups.Bytes()),
			encodeAll(to, s.Records, func(r *record.Record) *record.Record { return r }),
		)
	})
}

// Load returns the snapshot and its stamp, or nil.
func (a Atlas) Load(base *knowledge.Base) (*snapshot.Snapshot, Stamp) {
	var kept head
	var flat []*flatGroup
	err := load(a.path(), func(from *gob.Decoder) (err error) {
		var stream []byte
		if err := cmp.Or(from.Decode(&kept), from.Decode(&stream)); err != nil {
			return err
		}
		var beside errgroup.Group
		beside.Go(func() (err error) {
			flat, err = decodeAll[flatGroup](gob.NewDecoder(bytes.NewReader(stream)))
			return err
		})
		kept.Snapshot.Records, err = decodeAll[record.Record](from)
		return errors.Join(err, beside.Wait())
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
