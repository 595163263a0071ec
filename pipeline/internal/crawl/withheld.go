package crawl

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/project"
)

// Withheld returns the projects that the entries of fora mean, and the entries that name none exactly. folders
// holds each project's, or "". When in doubt a project is withheld.
func (t *Layout) Withheld(entries []string, folders map[string]string) (projects map[string]bool, inexact []string) {
	projects = map[string]bool{}
	for _, entry := range entries {
		meant := t.projectsWhere(folders, t.isNamedBy(entry))
		if len(meant) == 0 {
			inexact = append(inexact, entry)
			meant = t.projectsWhere(folders, func(name, _ string) bool { return isSlipOf(entry, name) })
		}
		for _, name := range meant {
			projects[name] = true
		}
	}
	return projects, inexact
}

// projectsWhere tries a project under each of its names: its own, and those that are aliases of it.
func (t *Layout) projectsWhere(folders map[string]string, fits func(name, folder string) bool) (found []string) {
	for name, folder := range folders {
		if fits(name, folder) {
			found = append(found, name)
		}
	}
	for old, name := range t.aliases {
		inRoots := func(root string) bool { return fits(old, filepath.Join(root, old)) }
		if _, known := folders[name]; known && (fits(old, "") || slices.ContainsFunc(t.Roots, inRoots)) {
			found = append(found, name)
		}
	}
	return found
}

// isNamedBy takes an entry for a name, for a folder at or above a project's, or for a glob of either.
func (t *Layout) isNamedBy(entry string) func(name, folder string) bool {
	expanded := strings.NewReplacer("${HOME}", t.dirs.Home, "$HOME", t.dirs.Home).Replace(strings.TrimSpace(entry))
	path := t.dirs.FromHome(expanded)
	patterns := newGlobs([]string{expanded, path})
	return func(name, folder string) bool {
		if entry == name || patterns.match("/"+name) {
			return true
		}
		top := filepath.VolumeName(folder) + "/"
		return folder != "" && (onTheWay(top, folder, patterns.match) || fsx.Within(fsx.Real(folder), fsx.Real(path)))
	}
}

// isSlipOf is true of an entry whose last part is a name but for its punctuation, or for a letter or two.
func isSlipOf(entry, name string) bool {
	const lettersPerSlip, mostSlips = 4, 2
	typed, meant := text.Key(project.Name(entry)), text.Key(project.Name(name))
	if strings.HasSuffix(entry, "*") && typed != "" && strings.HasPrefix(meant, typed) {
		return true
	}
	return levenshtein.ComputeDistance(typed, meant) <= min(mostSlips, len(typed)/lettersPerSlip)
}
