package gather

import (
	"cmp"
	"iter"

	"jardim/internal/base/sets"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// rootSessions names the root session of each source. Subagents, forks and
// resumes meet their parent through its id or through an event that both hold.
func rootSessions(sources []*record.Source) []string {
	steps := 0
	for _, src := range sources {
		steps += len(src.Steps)
	}
	related := sets.New(len(sources))
	firstHolder := make(map[uint64]int32, steps)
	for i, src := range sources {
		for key := range sharedKeys(src) {
			if earlier, seen := firstHolder[key]; seen {
				related.Union(int(earlier), i)
			} else {
				firstHolder[key] = int32(i)
			}
		}
	}

	names := make([]string, len(sources))
	for i, src := range sources {
		if root := sources[related.Find(i)]; src.IsTranscript() {
			names[i] = cmp.Or(root.Parent, root.ID, root.Path)
		}
	}
	return names
}

// sharedKeys yields what a source may have in common with another of its session.
func sharedKeys(src *record.Source) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for _, id := range [...]string{src.ID, src.Parent} {
			if id != "" && !yield(text.Hash("session", id)) {
				return
			}
		}
		for i := range src.Steps {
			if src.Steps[i].IsEvent() && !yield(src.Steps[i].Key) {
				return
			}
		}
	}
}
