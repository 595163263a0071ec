// Package cache saves the last analysis, so that listing or searching groups needs neither the store nor its lock. It
// also saves the replays' results. A file that is missing, damaged or from another build of jardim is not used.
package cache

import (
	"errors"

	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/replay"
)

// Cache is the files with the copies.
type Cache struct{ Dirs config.Dirs }

func (c Cache) path() string { return c.Dirs.InData("grupos.cache") }

// Save keeps a snapshot without its calls, messages and warnings, and the stamp that was taken before it was made.
func (c Cache) Save(s *snapshot.Snapshot, stamp Stamp) error {
	rest := *s
	rest.Evidence = snapshot.Evidence{Folders: s.Folders, Withheld: s.Withheld, Read: s.Read}
	rest.Groups, rest.Warnings, rest.Guards = nil, nil, nil
	for _, guard := range s.Guards {
		guard.Seen, guard.Leaks, guard.Unheeded = nil, nil, nil
		rest.Guards = append(rest.Guards, guard)
	}
	return errors.Join(save(c.path(), s.Records, flatten(s.Groups, s.Records), rest, stamp), c.removeFormer())
}

// Load returns the snapshot and its stamp, or nil.
func (c Cache) Load() (s *snapshot.Snapshot, stamp Stamp) {
	var records []*record.Record
	var groups []flatGroup
	if !load(c.path(), &records, &groups, &s, &stamp) {
		return nil, Stamp{}
	}
	s.Records, s.Groups = records, restore(groups, records)
	return s, stamp
}

// Clear deletes the snapshot. The replays' results hold no evidence.
func (c Cache) Clear() error { return errors.Join(fsx.Remove(c.path()), c.removeFormer()) }

// removeFormer deletes a cache that earlier releases kept, which holds evidence and is no longer updated.
func (c Cache) removeFormer() error { return fsx.Remove(c.Dirs.InData("agrupamento.cache")) }

const replaysFile = "ensaios.cache"

// Replays returns the results of the last analysis, which may be none.
func (c Cache) Replays() *replay.Cache {
	var results replay.Cache
	if !load(c.Dirs.InData(replaysFile), &results) {
		return &replay.Cache{}
	}
	return &results
}

// SaveReplays keeps them for the next.
func (c Cache) SaveReplays(results *replay.Cache) error {
	return save(c.Dirs.InData(replaysFile), results)
}
