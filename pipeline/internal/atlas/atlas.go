// Package atlas keeps the last analysis, so that looking at groups needs neither the store nor its lock.
// It is only a copy: one that is missing, damaged or of another layout is made again.
package atlas

import (
	"bytes"
	"encoding/gob"
	"os"

	"jardim/internal/base/fsx"
	"jardim/internal/knowledge"
	"jardim/internal/model/snapshot"
	"jardim/internal/setup/config"
)

// layout changes with the meaning of what is saved.
const layout = 1

// Atlas is the file.
type Atlas struct{ Dirs config.Dirs }

func (a Atlas) path() string { return a.Dirs.InData("grupos.cache") }

// saved is a snapshot with no commands, warnings or cycles.
type saved struct {
	Layout   int
	Stamp    Stamp
	Snapshot snapshot.Snapshot
	Groups   []flatGroup
}

// Save keeps a snapshot, with the stamp that was taken before it was made.
func (a Atlas) Save(s *snapshot.Snapshot, stamp Stamp) error {
	kept := saved{Layout: layout, Stamp: stamp, Snapshot: *s, Groups: flatten(s)}
	kept.Snapshot.Groups, kept.Snapshot.Commands, kept.Snapshot.Warnings, kept.Snapshot.Guards = nil, nil, nil, nil
	for _, guard := range s.Guards {
		kept.Snapshot.Guards = append(kept.Snapshot.Guards,
			snapshot.Guard{Rule: guard.Rule, Installed: guard.Installed})
	}
	var content bytes.Buffer
	if err := gob.NewEncoder(&content).Encode(kept); err != nil {
		return err
	}
	return fsx.Write(a.path(), content.Bytes(), fsx.Private)
}

// Load returns the snapshot and its stamp, or nil.
func (a Atlas) Load(base *knowledge.Base) (*snapshot.Snapshot, Stamp) {
	content, err := os.ReadFile(a.path())
	var kept saved
	if err != nil || gob.NewDecoder(bytes.NewReader(content)).Decode(&kept) != nil || kept.Layout != layout {
		return nil, Stamp{}
	}
	groups, whole := restore(kept.Groups, kept.Snapshot.Records, base)
	if !whole {
		return nil, Stamp{}
	}
	kept.Snapshot.Groups = groups
	return &kept.Snapshot, kept.Stamp
}

// Clear deletes the copy.
func (a Atlas) Clear() error { return fsx.Remove(a.path()) }
