package history

import (
	"maps"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/project"
	"jardim/internal/store/table"
	"jardim/pipeline/internal/crawl"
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

// inProject is how a lesson is forgotten in one project. Its own id comes from its words, which others may share.
func inProject(id, project string) string { return id + "@" + text.ID(16, project) }

// Has reports whether an id is forgotten everywhere, or in the project of this name or folder.
func (f Forgotten) Has(id, project string) bool {
	return len(f) > 0 && (f[id] || f[inProject(id, project)])
}

// removeFrom reports whether the source held anything that is forgotten.
func (f Forgotten) removeFrom(src *record.Source, layout *crawl.Layout) bool {
	if len(f) == 0 {
		return false
	}
	before := len(src.Records) + len(src.Steps)
	folder := layout.ProjectOf(src)
	src.Records = slices.DeleteFunc(src.Records, func(r record.Record) bool {
		return f.Has(r.ID, folder) || f.Has(r.ID, project.Name(folder))
	})
	src.Steps = slices.DeleteFunc(src.Steps, func(s record.Step) bool { return f[record.StepID(s.Key)] })
	return len(src.Records)+len(src.Steps) < before
}

// Choice says what to forget.
type Choice struct {
	Sources []*record.Source
	// ByProject is true if the sources are one project's, whose lessons other projects then keep.
	ByProject bool
	IsOld     func(date string) bool
	Today     string
	Layout    *crawl.Layout
}

// Selection is evidence to delete. Copies of one event count once.
type Selection struct {
	Records, Commands, Sources int

	ids    map[string]bool
	layout *crawl.Layout
}

// Select picks the evidence that a choice names. It changes nothing.
func (h *History) Select(choice Choice) Selection {
	selection := Selection{ids: map[string]bool{}, layout: choice.Layout}
	idOf := h.forgetAs(choice)
	for _, src := range choice.Sources {
		hit := false
		pick := func(id, date string) (isNew bool) {
			if !choice.IsOld(date) {
				return false
			}
			hit = true
			isNew = !selection.ids[id] && !h.Forgotten[id]
			selection.ids[id] = true
			return isNew
		}
		for i := range src.Records {
			if r := &src.Records[i]; pick(idOf(src, r), gather.DateOf(r, choice.Today)) {
				selection.Records++
			}
		}
		for _, step := range src.Steps {
			isNew := pick(record.StepID(step.Key), record.Day(step.Time))
			if isNew && step.Kind == record.ShellCall {
				selection.Commands++
			}
		}
		if hit {
			selection.Sources++
		}
	}
	return selection
}

// forgetAs returns the id under which a choice forgets a record.
func (h *History) forgetAs(choice Choice) func(*record.Source, *record.Record) string {
	labels := h.projectLabels(choice.Layout)
	return func(src *record.Source, r *record.Record) string {
		if choice.ByProject && r.Kind == record.Lesson {
			return inProject(r.ID, labels[choice.Layout.ProjectOf(src)])
		}
		return r.ID
	}
}

// projectLabels labels each project's folder with its name, which survives a move. Projects that share a name are
// labelled with their folders.
func (h *History) projectLabels(layout *crawl.Layout) map[string]string {
	labels := map[string]string{}
	firstOfName := map[string]string{}
	for _, src := range h.Sources {
		folder := layout.ProjectOf(src)
		name := project.Name(folder)
		switch first, taken := firstOfName[name]; {
		case !taken:
			firstOfName[name] = folder
			labels[folder] = name
		case first != folder && fsx.IsDir(first) && fsx.IsDir(folder):
			labels[first] = first
			labels[folder] = folder
		case labels[folder] == "":
			labels[folder] = name
		}
	}
	return labels
}

// Forget deletes a selection from every source, for good.
func (h *History) Forget(selection Selection) error {
	// The ids are saved first. A crash then only leaves evidence in the store, and a second try removes it.
	maps.Copy(h.Forgotten, selection.ids)
	ids := slices.Sorted(maps.Keys(h.Forgotten))
	if err := h.store.Write(forgottenFile, forgottenSchema.Batch(table.Pointers(ids))); err != nil {
		return err
	}
	for _, src := range h.Sources {
		if h.Forgotten.removeFrom(src, selection.layout) {
			h.touch(src)
		}
	}
	h.Sources = slices.DeleteFunc(h.Sources, func(src *record.Source) bool { return src.Gone && len(src.Steps) == 0 })
	return h.saveNow()
}
