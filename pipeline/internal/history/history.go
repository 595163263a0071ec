// Package history is the store's content as Go values, and what changed in the
// user's files since last time. It outlives the transcripts that it was read from.
package history

import (
	"cmp"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"jardim/extract"
	"jardim/internal/base/parallel"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/source"
	"jardim/internal/setup/config"
	"jardim/internal/store"
	"jardim/internal/store/table"
	"jardim/pipeline/internal/moves"
)

// The store's files. Transcripts are spread by session, so that all copies of
// one change together and a damaged file takes only a part of the history.
const (
	lessonShard   = "licoes"
	sessionShard  = "sessoes-"
	sessionShards = 16
	groupsFile    = "grupos"
	forgottenFile = "esquecidos"
	heirsFile     = "herdeiros"
)

// History is open, and holds the store's lock.
type History struct {
	Sources    []*source.Source
	Identities *group.Identities
	Forgotten  Forgotten
	Heirs      Heirs

	moves            moves.Table
	heirsChanged     bool
	store            *store.Store
	dirty            map[string]bool // shards
	storedIdentities uint64          // their fingerprint as loaded
	saving           errgroup.Group
}

// Open locks the store and reads it. waiting is called if another run holds it.
func Open(dirs config.Dirs, waiting func()) (*History, error) {
	opened, err := store.Open(dirs, waiting)
	if err != nil {
		return nil, err
	}
	h := &History{
		Identities: group.NewIdentities(), Forgotten: Forgotten{}, Heirs: Heirs{},
		store: opened, dirty: map[string]bool{},
	}
	if err := h.load(); err != nil {
		h.Close()
		return nil, err
	}
	h.storedIdentities = fingerprint(h.Identities)
	return h, nil
}

func (h *History) load() error {
	names := slices.Sorted(maps.Keys(h.store.Batches))
	sources := make([][]source.Source, len(names))
	faults := make([]error, len(names))
	parallel.For(len(names), func(i int) { sources[i], faults[i] = h.decode(names[i]) })
	for i, name := range names {
		if faults[i] != nil {
			if err := h.store.SetAside(name, faults[i].Error()); err != nil {
				return err
			}
		}
		h.Sources = append(h.Sources, table.Pointers(sources[i])...)
	}
	h.store.Batches = nil // their memory is no longer needed
	return h.redactAgain()
}

// redactAgain removes what an older release did not know for a secret, whether or not a run covers it.
func (h *History) redactAgain() error {
	changed := make([]bool, len(h.Sources))
	parallel.For(len(h.Sources), func(i int) { changed[i] = extract.RedactAgain(h.Sources[i]) })
	for i, src := range h.Sources {
		if changed[i] {
			h.touch(src)
		}
	}
	return h.save()
}

// decode reads one file. No two files fill the same map, so they can be read at once.
func (h *History) decode(name string) ([]source.Source, error) {
	batch := h.store.Batches[name]
	switch {
	case name == groupsFile:
		return nil, loadIdentities(batch, h.Identities)
	case name == forgottenFile:
		return nil, h.Forgotten.load(batch)
	case name == heirsFile:
		return nil, h.Heirs.load(batch)
	case name == lessonShard, strings.HasPrefix(name, sessionShard):
		return extract.Sources(batch)
	}
	return nil, nil
}

// Warnings names the store's files that are missing, or were damaged and set aside.
func (h *History) Warnings() []text.Warning { return h.store.Warnings }

// Close waits for any saving, and lets other runs in.
func (h *History) Close() {
	_ = h.Saved() // whoever cares has asked
	h.store.Close()
}

func shardOf(src *source.Source) string {
	if !src.IsTranscript() {
		return lessonShard
	}
	return fmt.Sprintf("%s%x", sessionShard, text.Hash(cmp.Or(src.ID, src.Path))%sessionShards)
}

func (h *History) touch(src *source.Source) { h.dirty[shardOf(src)] = true }

// StartSaving writes the files that changed, in the background. Until Saved returns, the sources may only be read.
func (h *History) StartSaving() { h.saving.Go(h.save) }

// Saved waits for the saving to end.
func (h *History) Saved() error { return h.saving.Wait() }

func (h *History) save() error {
	// The heirs go first: once the lessons are saved, nothing tells what they replaced.
	if err := h.saveHeirs(); err != nil {
		return err
	}
	shards := map[string][]*source.Source{}
	for _, src := range h.Sources {
		name := shardOf(src)
		shards[name] = append(shards[name], src)
	}
	var writers errgroup.Group
	writers.SetLimit(runtime.GOMAXPROCS(0))
	for name := range h.dirty {
		writers.Go(func() error { return h.store.Write(name, extract.Batch(shards[name])) })
	}
	clear(h.dirty)
	return writers.Wait()
}
