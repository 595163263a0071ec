package history

import (
	"cmp"
	"slices"
	"strings"

	"jardim/extract"
	"jardim/internal/agent/logfile"
	"jardim/internal/base/parallel"
	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/model/record"
	"jardim/pipeline/internal/crawl"
)

// Reader is what reading the user's files depends on.
type Reader struct {
	Layout    *crawl.Layout
	Knowledge *knowledge.Base
	// Progress, if set, is told how many of the bytes to read have been read.
	Progress func(done, total int64)

	moves Moves
}

// Skipped is what an update left out.
type Skipped struct {
	Foreign        int // logs of no known agent
	Outside        int // sessions in no root
	OutsideFolders []string
	Unread         []text.Warning
}

// Update brings the history up to date with a crawl, reading only what changed.
func (h *History) Update(files []crawl.File, reader Reader) Skipped {
	changed, unseen := h.compare(files, reader)
	reader.moves = h.moves
	reader.readAll(changed)

	obsolete := map[*record.Source]bool{}
	for _, r := range changed {
		h.accept(r, reader.Layout, obsolete)
	}
	for _, src := range unseen {
		if reader.Layout.Covers(src) && hasVanished(src) {
			h.retire(src, obsolete)
		}
	}
	h.noteRewordings(changed, obsolete, reader.Layout)
	h.markMoved(obsolete)
	h.Sources = slices.DeleteFunc(h.Sources, func(src *record.Source) bool { return obsolete[src] })
	h.refresh(reader)
	return skippedOf(changed, reader.Layout)
}

// compare returns the files to read, and the stored sources that the crawl did not find.
func (h *History) compare(files []crawl.File, reader Reader) (changed []*reading, unseen map[string]*record.Source) {
	unseen = map[string]*record.Source{}
	for _, src := range h.Sources {
		if !src.Gone {
			unseen[src.Path] = src
		}
	}
	for _, file := range files {
		r := &reading{File: file, earlier: unseen[file.Path]}
		delete(unseen, file.Path)
		if !r.isCurrent(reader.Knowledge) || !reader.Layout.Covers(r.earlier) {
			changed = append(changed, r)
		}
	}
	return changed, unseen
}

// accept puts what was read in the place of what was known of the file.
func (h *History) accept(r *reading, layout *crawl.Layout, obsolete map[*record.Source]bool) {
	if r.err != nil || r.outside != nil {
		return
	}
	if !r.foreign {
		h.Forgotten.removeFrom(r.fresh, layout)
		h.Sources = append(h.Sources, r.fresh)
		h.touch(r.fresh)
	}
	if r.earlier == nil {
		return
	}
	h.retire(r.earlier, obsolete)
	if r.grew || r.isSameFile() {
		obsolete[r.earlier] = true
	}
}

// retire marks a source as gone. A transcript's evidence is kept, and a lesson file's old rows are dropped.
func (h *History) retire(src *record.Source, obsolete map[*record.Source]bool) {
	src.Gone = true
	obsolete[src] = !src.IsTranscript()
	h.touch(src)
}

// hasVanished is false of a transcript that exists and cannot be reached now.
func hasVanished(src *record.Source) bool { return !src.IsTranscript() || logfile.IsGone(src.Path) }

// refresh derives records again where the catalogue or the extraction changed and the file was not read.
func (h *History) refresh(reader Reader) {
	base := reader.Knowledge
	var stale []*record.Source
	for _, src := range h.Sources {
		readerImproved := src.Gone && src.Reader < extract.Version
		if src.IsTranscript() && (readerImproved || src.Traps != base.Fingerprint) {
			stale = append(stale, src)
		}
	}
	parallel.For(len(stale), func(i int) { extract.Derive(stale[i], base) })
	for _, src := range stale {
		h.Forgotten.removeFrom(src, reader.Layout)
		if src.Gone {
			src.Reader = max(src.Reader, extract.Version)
		}
		h.touch(src)
	}
}

func skippedOf(readings []*reading, layout *crawl.Layout) Skipped {
	var skipped Skipped
	outside := map[string]bool{}
	for _, r := range readings {
		switch {
		case r.err != nil:
			cause := strings.TrimPrefix(r.err.Error(), r.Path+": ")
			skipped.Unread = append(skipped.Unread, text.Warning{File: r.Path, Message: "not read: " + cause})
		case r.foreign && !r.Document:
			skipped.Foreign++
		case r.outside != nil:
			outside[cmp.Or(r.outside.Parent, r.outside.ID, r.Path)] = true
			if folder := layout.TranscriptFolder(r.Path); !slices.Contains(skipped.OutsideFolders, folder) {
				skipped.OutsideFolders = append(skipped.OutsideFolders, folder)
			}
		}
	}
	skipped.Outside = len(outside)
	return skipped
}
