package history

import (
	"maps"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"

	"jardim/internal/model/record"
	"jardim/internal/model/source"
	"jardim/internal/store/table"
	"jardim/pipeline/internal/gather"
)

// Forgotten holds the ids of the records and steps that the user had deleted,
// so that reading the same files again does not bring them back.
type Forgotten map[string]bool

var forgottenSchema = table.Schema[string]{table.String("id", func(id *string) *string { return id })}

func (f Forgotten) load(batch arrow.Record) error {
	ids, err := forgottenSchema.Rows(batch)
	for _, id := range ids {
		f[id] = true
	}
	return err
}

// removeFrom reports whether the source held anything that is forgotten.
func (f Forgotten) removeFrom(src *source.Source) bool {
	if len(f) == 0 {
		return false
	}
	before := len(src.Records) + len(src.Steps)
	src.Records = slices.DeleteFunc(src.Records, func(r record.Record) bool { return f[r.ID] })
	src.Steps = slices.DeleteFunc(src.Steps, func(s source.Step) bool { return f[source.StepID(s.Key)] })
	return len(src.Records)+len(src.Steps) < before
}

// Selection is evidence to delete. Copies of one event count once.
type Selection struct {
	Records, Commands, Sources int

	ids map[string]bool
}

// Select picks the evidence in some sources whose date is old. It changes nothing.
func (h *History) Select(sources []*source.Source, today string, isOld func(date string) bool) Selection {
	selection := Selection{ids: map[string]bool{}}
	for _, src := range sources {
		hit := false
		pick := func(id, date string) (isNew bool) {
			if !isOld(date) {
				return false
			}
			hit = true
			isNew = !selection.ids[id] && !h.Forgotten[id]
			selection.ids[id] = true
			return isNew
		}
		for i := range src.Records {
			if r := &src.Records[i]; pick(r.ID, gather.DateOf(r, today)) {
				selection.Records++
			}
		}
		for _, step := range src.Steps {
			isNew := pick(source.StepID(step.Key), record.Day(step.Time))
			if isNew && step.Kind == source.Shell {
				selection.Commands++
			}
		}
		if hit {
			selection.Sources++
		}
	}
	return selection
}

// Forget deletes a selection from every source, for good.
func (h *History) Forget(selection Selection) error {
	// The ids go first: after a crash the worst is evidence still stored, which a second try removes.
	maps.Copy(h.Forgotten, selection.ids)
	ids := slices.Sorted(maps.Keys(h.Forgotten))
	if err := h.store.Write(forgottenFile, forgottenSchema.Batch(table.Pointers(ids))); err != nil {
		return err
	}
	for _, src := range h.Sources {
		if h.Forgotten.removeFrom(src) {
			h.touch(src)
		}
	}
	h.Sources = slices.DeleteFunc(h.Sources, func(src *source.Source) bool { return src.Gone && len(src.Steps) == 0 })
	return h.save()
}
