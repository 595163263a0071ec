package pipeline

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
	"jardim/internal/model/record"
	"jardim/internal/model/source"
	"jardim/internal/store"
	"jardim/internal/store/table"
)

// The store's files. Transcripts are spread by session, so that all copies of
// one change together and a damaged file takes only a part of the history.
const (
	lessonShard   = "licoes"
	sessionShard  = "sessoes-"
	sessionShards = 16
	groupsFile    = "grupos"
	forgottenFile = "esquecidos"
)

// memory is the store's content as Go values.
type memory struct {
	*store.Store
	sources    []*source.Source
	dirty      map[string]bool
	identities *group.Identities
	named      uint64          // fingerprint of the identities as loaded
	forgotten  map[string]bool // ids of records, and keys of steps
}

type identity struct {
	kind, id, group string
	born            int
}

var identitySchema = table.Schema[identity]{
	table.String("tipo", func(i *identity) *string { return &i.kind }),
	table.String("id", func(i *identity) *string { return &i.id }),
	table.String("grupo", func(i *identity) *string { return &i.group }),
	table.Int("ordem", func(i *identity) *int { return &i.born }),
}

var forgottenSchema = table.Schema[string]{table.String("id", func(id *string) *string { return id })}

func (g *Garden) remember() (*memory, error) {
	opened, err := store.Open(g.Dirs, func() { fmt.Fprintln(g.Stderr, "jardim: waiting for another run to finish") })
	if err != nil {
		return nil, err
	}
	m := &memory{Store: opened, dirty: map[string]bool{}, identities: group.NewIdentities(), forgotten: map[string]bool{}}
	names := slices.Sorted(maps.Keys(m.Batches))
	sources, faults := make([][]source.Source, len(names)), make([]error, len(names))
	parallel.For(len(names), func(i int) {
		switch name := names[i]; {
		case name == groupsFile:
			faults[i] = m.loadIdentities()
		case name == forgottenFile:
			var ids []string
			ids, faults[i] = forgottenSchema.Rows(m.Batches[name])
			for _, id := range ids {
				m.forgotten[id] = true
			}
		case name == lessonShard, strings.HasPrefix(name, sessionShard):
			sources[i], faults[i] = extract.Sources(m.Batches[name])
		}
	})
	for i, name := range names {
		if faults[i] != nil {
			if err := m.SetAside(name, faults[i].Error()); err != nil {
				m.Close()
				return nil, err
			}
		}
		m.sources = append(m.sources, table.Pointers(sources[i])...)
	}
	m.Batches, m.named = nil, fingerprint(m.identities)
	return m, nil
}

func (m *memory) loadIdentities() error {
	rows, err := identitySchema.Rows(m.Batches[groupsFile])
	for _, row := range rows {
		switch row.kind {
		case "registro":
			m.identities.OfRecord[row.id] = row.group
		case "grupo":
			m.identities.Born[row.id] = row.born
		case "apelido":
			m.identities.Alias[row.id] = row.group
		}
	}
	return err
}

func fingerprint(known *group.Identities) (sum uint64) {
	for _, pairs := range [...]map[string]string{known.OfRecord, known.Alias} {
		for id, to := range pairs {
			sum += text.Hash(id, to)
		}
	}
	return sum
}

func shardOf(src *source.Source) string {
	if !src.IsTranscript() {
		return lessonShard
	}
	return fmt.Sprintf("%s%x", sessionShard, text.Hash(cmp.Or(src.ID, src.Path))%sessionShards)
}

func (m *memory) touch(src *source.Source) { m.dirty[shardOf(src)] = true }

// save writes the files that changed.
func (m *memory) save() error {
	var writers errgroup.Group
	writers.SetLimit(runtime.GOMAXPROCS(0))
	shards := map[string][]*source.Source{}
	for _, src := range m.sources {
		shards[shardOf(src)] = append(shards[shardOf(src)], src)
	}
	for name := range m.dirty {
		writers.Go(func() error { return m.Write(name, extract.Batch(shards[name])) })
	}
	clear(m.dirty)
	return writers.Wait()
}

func (m *memory) saveIdentities() error {
	known := m.identities
	if fingerprint(known) == m.named {
		return nil
	}
	rows := make([]identity, 0, len(known.OfRecord)+len(known.Born))
	for id, to := range known.OfRecord {
		rows = append(rows, identity{kind: "registro", id: id, group: to})
	}
	for id, born := range known.Born {
		rows = append(rows, identity{kind: "grupo", id: id, born: born})
	}
	for id, to := range known.Alias {
		rows = append(rows, identity{kind: "apelido", id: id, group: to})
	}
	return m.Write(groupsFile, identitySchema.Batch(table.Pointers(rows)))
}

func stepID(key uint64) string { return record.NewID("passo", key) }

// dropForgotten removes from a source what the user asked jardim to forget.
func (m *memory) dropForgotten(src *source.Source) {
	if len(m.forgotten) > 0 {
		src.Records = slices.DeleteFunc(src.Records, func(r record.Record) bool { return m.forgotten[r.ID] })
		src.Steps = slices.DeleteFunc(src.Steps, func(s source.Step) bool { return m.forgotten[stepID(s.Key)] })
	}
}
