package history

import (
	"maps"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/model/record"
)

// Moves says where each old folder is now. With "" it is gone for good.
type Moves map[string]string

// deepest returns the most specific of the old folders that hold a path, or "".
func (t Moves) deepest(path string) string { return fsx.Deepest(slices.Collect(maps.Keys(t)), path) }

// Path returns where a path is now, through any number of moves.
func (t Moves) Path(path string) string {
	for range len(t) { // two lines may undo each other
		old := t.deepest(path)
		now := t[old]
		// A folder may have moved into one of its own.
		if old == "" || now == "" || fsx.Within(path, now) && fsx.Within(now, old) {
			break
		}
		path = now + path[len(old):]
	}
	return path
}

// Source rewrites the folders that a source names, and reports whether any has moved. Its own path is left alone.
func (t Moves) Source(src *record.Source) (moved bool) {
	if len(t) == 0 {
		return false
	}
	follow := func(path *string) {
		now := t.Path(*path)
		moved = moved || now != *path
		*path = now
	}
	follow(&src.Cwd)
	follow(&src.Home)
	follow(&src.MainCopy)
	for i := range src.Steps {
		step := &src.Steps[i]
		follow(&step.Cwd)
		if step.Kind == record.EditCall {
			edited := t.edited(step.Paths())
			moved = moved || edited != step.Text
			step.Text = edited
		}
	}
	return moved
}

func (t Moves) edited(paths []string) string {
	for i, path := range paths {
		bare := strings.TrimPrefix(path, record.RemovedPath)
		paths[i] = path[:len(path)-len(bare)] + t.Path(bare)
	}
	return strings.Join(paths, "\n")
}
