package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"jardim/extract"
	"jardim/internal/base/parallel"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/model/source"
)

// reading is what became of one file.
type reading struct {
	found
	earlier, fresh *source.Source
	grew, foreign  bool
	outside        *source.Meta
	err            error
}

// sync brings the store up to date with a crawl, reading only what changed.
func (m *memory) sync(c *crawl, o *snapshot.Snapshot) {
	live := map[string]*source.Source{}
	for _, src := range m.sources {
		if !src.Gone {
			live[src.Path] = src
		}
	}
	var changed []*reading
	var total int64
	for _, file := range c.files {
		earlier := live[file.path]
		delete(live, file.path)
		if earlier == nil || earlier.Size != file.size || earlier.Modified != file.modified || earlier.Reader < extract.Version || !c.covers(earlier) {
			changed = append(changed, &reading{found: file, earlier: earlier})
			total += file.size
		}
	}
	// The largest first, so that no core is left alone with it at the end.
	bySize := slices.SortedStableFunc(slices.Values(changed), func(a, b *reading) int { return cmp.Compare(b.size, a.size) })
	var done atomic.Int64
	parallel.For(len(bySize), func(i int) {
		c.read(bySize[i])
		if progress := c.garden.Progress; progress != nil {
			c.locked(func() { progress(done.Add(bySize[i].size), total) })
		}
	})

	dropped := map[*source.Source]bool{}
	retire := func(src *source.Source, superseded bool) {
		src.Gone, dropped[src] = true, superseded || !src.IsTranscript() // a lesson file is its own truth
		m.touch(src)
	}
	outside := map[string]bool{}
	for _, r := range changed {
		switch {
		case r.err != nil:
			o.Warnings = append(o.Warnings, text.Warning{File: r.path, Message: "not read: " + strings.TrimPrefix(r.err.Error(), r.path+": ")})
			continue
		case r.outside != nil:
			outside[cmp.Or(r.outside.Parent, r.outside.ID, r.path)] = true
			if folder := holder(c.agents, r.path); !slices.Contains(o.Read.OutsideFolders, folder) {
				o.Read.OutsideFolders = append(o.Read.OutsideFolders, folder)
			}
			continue
		case r.foreign:
			o.Read.Foreign++
		default:
			m.dropForgotten(r.fresh)
			m.sources = append(m.sources, r.fresh)
			m.touch(r.fresh)
		}
		if r.earlier != nil {
			retire(r.earlier, r.grew || r.earlier.Size == r.size && r.earlier.Modified == r.modified)
		}
	}
	o.Read.Outside = len(outside)
	for _, src := range live {
		if c.covers(src) {
			if _, err := os.Stat(src.Path); errors.Is(err, fs.ErrNotExist) || !src.IsTranscript() {
				retire(src, false)
			}
		}
	}
	m.dropCovered(dropped)
	m.sources = slices.DeleteFunc(m.sources, func(src *source.Source) bool { return dropped[src] })
	m.refresh(c.garden)
	o.Warnings = slices.Concat(m.Warnings, c.warnings, o.Warnings)
}

func (c *crawl) read(r *reading) {
	defer func() {
		if trouble := recover(); trouble != nil { // one bad file never stops a run
			r.err = fmt.Errorf("internal error: %v", trouble)
		}
	}()
	if r.lesson {
		r.fresh, r.err = extract.Lessons(r.path)
		return
	}
	meta, err := extract.Sniff(r.path)
	sniffed := &source.Source{Path: r.path, Meta: meta}
	if r.earlier != nil && r.earlier.Cwd == meta.Cwd {
		sniffed.Home = r.earlier.Home
	}
	switch r.err, r.foreign = err, meta.Agent == ""; {
	case err != nil || r.foreign:
	case !c.covers(sniffed):
		r.outside = &meta
	default:
		if r.fresh, r.grew, r.err = extract.Transcript(r.path, r.earlier, c.garden.knowledge); r.err == nil {
			r.fresh.Home = cmp.Or(c.repositoryOf(r.fresh.Cwd), sniffed.Home)
		}
	}
}

// isEvent is true of the steps that every copy of a transcript has under the same key.
func isEvent(step *source.Step) bool {
	return step.Kind == source.Prompt && !step.Flags.Has(source.Provisional) || step.CallID != "" && step.Kind != source.OtherTool || step.Outcome.IsFailure()
}

// dropCovered lets go of a transcript that was only moved, compressed or
// touched: all that it held is in one that exists.
func (m *memory) dropCovered(dropped map[*source.Source]bool) {
	successors := map[string][]*source.Source{}
	for _, src := range m.sources {
		if !src.Gone && m.dirty[shardOf(src)] {
			successors[src.ID] = append(successors[src.ID], src)
		}
	}
	for _, old := range m.sources {
		if !old.Gone || dropped[old] {
			continue
		}
		dropped[old] = slices.ContainsFunc(successors[old.ID], func(successor *source.Source) bool {
			if successor.Start != old.Start || successor.Cwd != old.Cwd {
				return false
			}
			outcomes := make(map[uint64]record.Outcome, len(successor.Steps))
			for i := range successor.Steps {
				outcomes[successor.Steps[i].Key] = successor.Steps[i].Outcome
			}
			return !slices.ContainsFunc(old.Steps, func(step source.Step) bool {
				outcome, kept := outcomes[step.Key]
				return (isEvent(&step) || step.Kind == source.Prompt && step.Text != "") && (!kept || step.Outcome.Finished() && outcome != step.Outcome)
			})
		})
	}
}

// refresh derives records again where the catalogue or the extraction changed and the file was not read.
func (m *memory) refresh(g *Garden) {
	stale := slices.DeleteFunc(slices.Clone(m.sources), func(src *source.Source) bool {
		return !src.IsTranscript() || src.Traps == g.knowledge.Fingerprint && (src.Reader >= extract.Version || !src.Gone)
	})
	parallel.For(len(stale), func(i int) { extract.Derive(stale[i], g.knowledge) })
	for _, src := range stale {
		if m.dropForgotten(src); src.Gone {
			src.Reader = max(src.Reader, extract.Version)
		}
		m.touch(src)
	}
}
