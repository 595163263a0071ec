package shell

import (
	"strings"

	"jardim/internal/model/record"
)

// PatchPaths lists the files of an apply_patch script. Deleted and moved files get the prefix record.RemovedPath.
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
				paths[len(paths)-1] = record.RemovedPath + paths[len(paths)-1]
			}
			paths = append(paths, path)
		case "Add File", "Update File":
			paths = append(paths, path)
		case "Delete File":
			paths = append(paths, record.RemovedPath+path)
		}
	}
	return paths
}

// PatchContents returns the lines that an apply_patch script or a unified diff adds, by file. Prose is left out.
func PatchContents(patch string) []Content {
	var all []Content
	var file string
	var added strings.Builder
	finish := func() {
		if added.Len() > 0 && !IsProseFile(file) {
			all = append(all, Content{Text: added.String(), File: file})
		}
		added.Reset()
	}
	for line := range strings.Lines(patch) {
		if next, isHeader := patchedFile(line); isHeader {
			finish()
			file = next
		} else if strings.HasPrefix(line, "+") {
			added.WriteString(line[1:])
		}
	}
	finish()
	return all
}

// patchedFile reads a header that names the file of the lines below it.
func patchedFile(line string) (file string, isHeader bool) {
	for _, header := range [...]string{"*** Add File: ", "*** Update File: ", "*** Move to: ", "+++ b/", "+++ "} {
		if rest, found := strings.CutPrefix(line, header); found {
			file, _, _ = strings.Cut(rest, "\t")
			return strings.TrimSpace(file), true
		}
	}
	return "", false
}
