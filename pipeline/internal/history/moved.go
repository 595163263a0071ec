package history

import (
	"cmp"
	"slices"

	"jardim/internal/model/record"
)

// Follow applies the user's list of moved folders to the stored sources, and to those read later.
func (h *History) Follow(table Moves) {
	h.moves = table
	if len(table) == 0 {
		return
	}
	isLive := map[string]bool{}
	for _, src := range h.Sources {
		isLive[src.Path] = isLive[src.Path] || !src.Gone
	}
	for _, src := range h.Sources {
		path := table.Path(src.Path)
		if !src.IsTranscript() || !table.Source(src) && path == src.Path {
			continue
		}
		h.touch(src)
		if path != src.Path {
			src.ID = cmp.Or(src.ID, src.Path) // so that it stays in its store file
			src.Gone = src.Gone || isLive[path]
			isLive[path] = isLive[path] || !src.Gone
			src.Path = path
		}
	}
	// A lesson file is read again in its new place.
	h.Sources = slices.DeleteFunc(h.Sources, func(src *record.Source) bool {
		hasMoved := !src.IsTranscript() && table.Path(src.Path) != src.Path
		if hasMoved {
			h.touch(src)
		}
		return hasMoved
	})
}

// markMoved marks a gone transcript as obsolete if an existing one has all its steps, as after a move or a compression.
func (h *History) markMoved(obsolete map[*record.Source]bool) {
	successors := map[string][]*record.Source{}
	for _, src := range h.Sources {
		if !src.Gone && h.dirty[shardOf(src)] {
			successors[src.ID] = append(successors[src.ID], src)
		}
	}
	for _, old := range h.Sources {
		if old.Gone && !obsolete[old] {
			obsolete[old] = slices.ContainsFunc(successors[old.ID], func(successor *record.Source) bool {
				return holdsAllOf(successor, old)
			})
		}
	}
}

func holdsAllOf(successor, old *record.Source) bool {
	if successor.Start != old.Start || successor.Cwd != old.Cwd {
		return false
	}
	outcomes := make(map[uint64]record.Outcome, len(successor.Steps))
	for i := range successor.Steps {
		outcomes[successor.Steps[i].Key] = successor.Steps[i].Outcome
	}
	for i := range old.Steps {
		step := &old.Steps[i]
		isCorrection := step.Kind == record.Prompt && step.Text != ""
		if !step.IsEvent() && !isCorrection {
			continue
		}
		outcome, kept := outcomes[step.Key]
		if !kept || step.Outcome.Finished() && outcome != step.Outcome {
			return false
		}
	}
	return true
}
