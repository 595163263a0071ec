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

// Rewordings holds, for the id of each lesson that was edited, the id of its new wording.
// An id comes from a lesson's words, and the user's decisions name it.
type Rewordings map[string]string

type rewording struct{ id, newID string }

var rewordingsSchema = table.Schema[rewording]{
	table.String("id", func(s *rewording) *string { return &s.id }),
	table.String("herdeiro", func(s *rewording) *string { return &s.newID }),
}

func (h Rewordings) load(batch arrow.Record) error {
	rows, err := rewordingsSchema.Rows(batch)
	for _, row := range rows {
		h[row.id] = row.newID
	}
	return err
}

func (h *History) saveRewordings() error {
	if !h.rewordingsChanged {
		return nil
	}
	var rows []rewording
	for _, id := range slices.Sorted(maps.Keys(h.Rewordings)) {
		rows = append(rows, rewording{id: id, newID: h.Rewordings[id]})
	}
	h.rewordingsChanged = false
	return h.store.Write(rewordingsFile, rewordingsSchema.Batch(table.Pointers(rows)))
}

// chain returns an id and those of all its later wordings. An edit that was undone makes a cycle.
func (h Rewordings) chain(id string) []string {
	ids := []string{id}
	for next := h[id]; next != "" && !slices.Contains(ids, next); next = h[next] {
		ids = append(ids, next)
	}
	return ids
}

// Extend returns decisions that also name the later wordings of their records.
func (h Rewordings) Extend(decisions []group.Decision) []group.Decision {
	withLater := func(ids []string) (all []string) {
		for _, id := range ids {
			all = append(all, h.chain(id)...)
		}
		return all
	}
	extended := slices.Clone(decisions)
	for i := range extended {
		extended[i].Records = withLater(extended[i].Records)
		extended[i].Others = withLater(extended[i].Others)
	}
	return extended
}

// Inherit returns identities in which a new wording that has had no group is in that of its earlier one,
// so that the group keeps its id.
func (h Rewordings) Inherit(earlier group.Identities) group.Identities {
	known := earlier.Clone()
	for _, id := range slices.Sorted(maps.Keys(h)) {
		for _, newID := range h.chain(id)[1:] {
			if known.OfRecord[newID] == "" && known.OfRecord[id] != "" {
				known.OfRecord[newID] = known.OfRecord[id]
			}
		}
	}
	return known
}

// revision is what one update did to a project's lessons.
type revision struct{ before, after []*record.Record }

// noteRewordings pairs the lessons that have left a project's files with those that have come.
func (h *History) noteRewordings(read []*reading, obsolete map[*record.Source]bool, layout *crawl.Layout) {
	revisions := map[string]*revision{}
	for _, src := range h.Sources {
		if obsolete[src] && !src.IsTranscript() {
			folder := layout.ProjectOf(src)
			revisions[folder] = cmp.Or(revisions[folder], &revision{})
			revisions[folder].before = append(revisions[folder].before, table.Pointers(src.Records)...)
		}
	}
	for _, r := range read {
		if r.fresh == nil || r.fresh.IsTranscript() || len(revisions) == 0 {
			continue
		}
		if revised := revisions[layout.ProjectOf(r.fresh)]; revised != nil {
			revised.after = append(revised.after, table.Pointers(r.fresh.Records)...)
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(revisions)) {
		for _, s := range revisions[folder].rewordings() {
			h.Rewordings[s.id] = s.newID
			h.rewordingsChanged = true
		}
	}
}
