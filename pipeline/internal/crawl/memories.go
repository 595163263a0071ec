package crawl

import (
	"os"
	"path/filepath"
	"slices"

	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/read/lessons"
)

// memories finds the notes that agents keep, in their own folders, about the projects in the roots.
func (w *walker) memories() {
	if len(w.transcripts) == 0 {
		return
	}
	for _, folder := range w.movedMemories {
		w.keepMemories(folder, folder)
	}
	for _, project := range w.projects() {
		for _, a := range agent.All() {
			for _, path := range slices.Compact([]string{project, fsx.Real(project)}) {
				w.keepMemories(a.MemoryFolder(config.AgentFolder(w.dirs, a), path), project)
			}
		}
	}
}

// projects lists the roots, the folders right under them, and the repositories at any depth.
func (w *walker) projects() []string {
	all := slices.Concat(w.Roots, w.checkouts)
	for _, root := range w.Roots {
		entries, _ := os.ReadDir(root) // the walk has warned
		for _, entry := range entries {
			if folder := filepath.Join(root, entry.Name()); !entry.Type().IsRegular() && !w.skips(folder) {
				all = append(all, folder)
			}
		}
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(folder string) bool { return !w.InRoot(folder) })
}

func (w *walker) keepMemories(folder, project string) {
	if folder == "" {
		return
	}
	entries, _ := os.ReadDir(folder) // most projects have none
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); lessons.IsMarkdownNote(path) && !w.excluded.match(path) {
			w.keep(File{Path: path, Lesson: true, Doubtful: true, Project: project}, entry)
		}
	}
}
