package history

import (
	"cmp"
	"maps"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/store/table"
	"jardim/pipeline/internal/crawl"
)

// Heirs holds, for the id of each lesson that was edited, the id of its new wording.
// An id comes from a lesson's words, and the user's decisions hang on it.
type Heirs map[string]string

type succession struct{ id, heir string }

var heirsSchema = table.Schema[succession]{
	table.String("id", func(s *succession) *string { return &s.id }),
	table.String("herdeiro", func(s *succession) *string { return &s.heir }),
}

func (h Heirs) load(batch arrow.Record) error {
	rows, err := heirsSchema.Rows(batch)
	for _, row := range rows {
		h[row.id] = row.heir
	}
	return err
}

func (h *History) saveHeirs() error {
	if !h.heirsChanged {
		return nil
	}
	var rows []succession
	for _, id := range slices.Sorted(maps.Keys(h.Heirs)) {
		rows = append(rows, succession{id: id, heir: h.Heirs[id]})
	}
	h.heirsChanged = false
	return h.store.Write(heirsFile, heirsSchema.Batch(table.Pointers(rows)))
}

// line returns an id and all its heirs. An edit that was undone makes a circle.
func (h Heirs) line(id string) []string {
	line := []string{id}
	for heir := h[id]; heir != "" && !slices.Contains(line, heir); heir = h[heir] {
		line = append(line, heir)
	}
	return line
}

// Extend returns decisions that also name the heirs of their records.
func (h Heirs) Extend(decisions []group.Decision) []group.Decision {
	withHeirs := func(ids []string) (all []string) {
		for _, id := range ids {
			all = append(all, h.line(id)...)
		}
		return all
	}
	extended := slices.Clone(decisions)
	for i := range extended {
		extended[i].Records = withHeirs(extended[i].Records)
		extended[i].Others = withHeirs(extended[i].Others)
	}
	return extended
}

// Inherit gives each heir that has had no group the group of its earlier wording, so that the group keeps its id.
func (h Heirs) Inherit(known *group.Identities) {
	for _, id := range slices.Sorted(maps.Keys(h)) {
		for _, heir := range h.line(id)[1:] {
			if known.OfRecord[heir] == "" && known.OfRecord[id] != "" {
				known.OfRecord[heir] = known.OfRecord[id]
			}
		}
	}
}

// revision is what one update did to a project's lessons.
type revision struct{ before, after []*record.Record }

// noteHeirs pairs the lessons that have left a project's files with those that have come.
func (h *History) noteHeirs(read []*reading, obsolete map[*record.Source]bool, terrain *crawl.Terrain) {
	revisions := map[string]*revision{}
	for _, src := range h.Sources {
		if obsolete[src] && !src.IsTranscript() {
			folder := terrain.ProjectOf(src)
			revisions[folder] = cmp.Or(revisions[folder], &revision{})
			revisions[folder].before = append(revisions[folder].before, table.Pointers(src.Records)...)
		}
	}
	for _, r := range read {
		if r.fresh == nil || r.fresh.IsTranscript() || len(revisions) == 0 {
			continue
		}
		if revised := revisions[terrain.ProjectOf(r.fresh)]; revised != nil {
			revised.after = append(revised.after, table.Pointers(r.fresh.Records)...)
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(revisions)) {
		for _, s := range revisions[folder].successions() {
			h.Heirs[s.id] = s.heir
			h.heirsChanged = true
		}
	}
}
