// Package history holds the store's content as Go values, and updates it from the files that changed. It keeps what a
// transcript held after the transcript is deleted.
package history

import (
	"cmp"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/apache/arrow/go/v17/arrow"

	"golang.org/x/sync/errgroup"

	"jardim/extract"
	"jardim/internal/base/parallel"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/store"
	"jardim/internal/store/table"
)

// The store's files. Transcripts are spread by session, so that all copies of
// one change together and a damaged file takes only a part of the history.
const (
	lessonShard    = "licoes"
	sessionShard   = "sessoes-"
	sessionShards  = 16
	groupsFile     = "grupos"
	forgottenFile  = "esquecidos"
	rewordingsFile = "herdeiros"
)

// History is open, and holds the store's lock.
type History struct {
	Sources    []*record.Source
	Identities group.Identities
	Forgotten  Forgotten
	Rewordings Rewordings

	moves             Moves
	rewordingsChanged bool
	store             *store.Store
	dirty             map[string]bool // shards
	saving            errgroup.Group
}

// Open locks the store and reads it. waiting is called if another run holds it.
func Open(dirs config.Dirs, waiting func()) (*History, error) {
	h := &History{
		Identities: group.Identities{}.Clone(),
		Forgotten:  Forgotten{},
		Rewordings: Rewordings{},
		dirty:      map[string]bool{},
	}
	var lock sync.Mutex
	shards := map[string][]record.Source{}
	opened, err := store.Open(dirs, waiting, func(name string, batch arrow.Record) error {
		sources, err := h.decode(name, batch)
		lock.Lock()
		defer lock.Unlock()
		shards[name] = sources
		return err
	})
	if err != nil {
		return nil, err
	}
	h.store = opened
	for _, name := range slices.Sorted(maps.Keys(shards)) {
		h.Sources = append(h.Sources, table.Pointers(shards[name])...)
	}
	if err := h.redactAgain(); err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}

// redactAgain removes the secrets that an older release missed, from every stored source.
func (h *History) redactAgain() error {
	changed := make([]bool, len(h.Sources))
	parallel.For(len(h.Sources), func(i int) { changed[i] = extract.RedactAgain(h.Sources[i]) })
	for i, src := range h.Sources {
		if changed[i] {
			h.touch(src)
		}
	}
	return h.saveNow()
}

// decode reads one file. No two files fill the same map, so they can be read at once.
func (h *History) decode(name string, batch arrow.Record) ([]record.Source, error) {
	switch {
	case name == groupsFile:
		return nil, loadIdentities(batch, h.Identities)
	case name == forgottenFile:
		return nil, h.Forgotten.load(batch)
	case name == rewordingsFile:
		return nil, h.Rewordings.load(batch)
	case name == lessonShard, strings.HasPrefix(name, sessionShard):
		return extract.Sources(batch)
	}
	return nil, nil
}

// Warnings names the store's files that are missing, or were damaged and set aside.
func (h *History) Warnings() []text.Warning { return h.store.Warnings }

// Close waits for any saving, and lets other runs in.
func (h *History) Close() {
	_ = h.Saved() // callers that need the save error call Saved
	h.store.Close()
}

func shardOf(src *record.Source) string {
	if !src.IsTranscript() {
		return lessonShard
	}
	return fmt.Sprintf("%s%x", sessionShard, text.Hash(cmp.Or(src.ID, src.Path))%sessionShards)
}

func (h *History) touch(src *record.Source) { h.dirty[shardOf(src)] = true }

// StartSaving writes the files that changed, in the background. Until Saved returns, the sources may only be read.
func (h *History) StartSaving() {
	shards := map[string][]*record.Source{}
	for name := range h.dirty {
		shards[name] = nil // one that was emptied is written too
	}
	for _, src := range h.Sources {
		if name := shardOf(src); h.dirty[name] {
			shards[name] = append(shards[name], src)
		}
	}
	clear(h.dirty)
	h.saving.Go(func() error { return h.save(shards) })
}

// Saved waits for the saving to end.
func (h *History) Saved() error { return h.saving.Wait() }

func (h *History) saveNow() error {
	h.StartSaving()
	return h.Saved()
}

func (h *History) save(shards map[string][]*record.Source) error {
	// The rewordings go first: once the lessons are saved, nothing tells what they replaced.
	if err := h.saveRewordings(); err != nil {
		return err
	}
	var writers errgroup.Group
	writers.SetLimit(max(1, runtime.GOMAXPROCS(0)-1)) // one core is left for the stages, which go on meanwhile
	for name, sources := range shards {
		writers.Go(func() error { return h.store.Write(name, extract.Batch(sources)) })
	}
	return writers.Wait()
}
