package shell

import (
	"strings"

	"jardim/internal/model/source"
)

// PatchPaths lists the files of an apply_patch script; source.Removed stands before those that go away.
func PatchPaths(patch string) []string {
	var paths []string
	for line := range strings.Lines(patch) {
		header, found := strings.CutPrefix(line, "*** ")
		if !found {
			continue
		}
		action, path, _ := strings.Cut(strings.TrimSpace(header), ": ")
		switch action {
		case "Move to":
			if len(paths) > 0 {
				paths[len(paths)-1] = source.Removed + paths[len(paths)-1]
			}
			paths = append(paths, path)
		case "Add File", "Update File":
			paths = append(paths, path)
		case "Delete File":
			paths = append(paths, source.Removed+path)
		}
	}
	return paths
}
