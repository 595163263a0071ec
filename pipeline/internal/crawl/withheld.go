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
func (l *Layout) Withheld(entries []string, folders map[string]string) (projects map[string]bool, inexact []string) {
	projects = map[string]bool{}
	for _, entry := range entries {
		meant := l.projectsWhere(folders, l.isNamedBy(entry))
		if len(meant) == 0 {
			inexact = append(inexact, entry)
			meant = l.projectsWhere(folders, func(name, _ string) bool { return isSlipOf(entry, name) })
		}
		for _, name := range meant {
			projects[name] = true
		}
	}
	return projects, inexact
}

// projectsWhere tries a project under each of its names: its own, and those that are aliases of it.
func (l *Layout) projectsWhere(folders map[string]string, fits func(name, folder string) bool) (found []string) {
	for name, folder := range folders {
		if fits(name, folder) {
			found = append(found, name)
		}
	}
	for old, name := range l.aliases {
		inRoots := func(root string) bool { return fits(old, filepath.Join(root, old)) }
		if _, known := folders[name]; known && (fits(old, "") || slices.ContainsFunc(l.Roots, inRoots)) {
			found = append(found, name)
		}
	}
	return found
}

// isNamedBy takes an entry for a name, for a folder at or above a project's, or for a glob of either.
func (l *Layout) isNamedBy(entry string) func(name, folder string) bool {
	expanded := strings.NewReplacer("${HOME}", l.dirs.Home, "$HOME", l.dirs.Home).Replace(strings.TrimSpace(entry))
	path := l.dirs.FromHome(expanded)
	patterns := newGlobs([]string{expanded, path})
	return func(name, folder string) bool {
		if entry == name || patterns.match("/"+name) {
			return true
		}
		top := filepath.VolumeName(folder) + "/"
		return folder != "" && (onTheWay(top, folder, patterns.match) || fsx.Within(fsx.Real(folder), fsx.Real(path)))
	}
}

// isSlipOf is true of an entry whose last part differs from a name only in punctuation, or in a letter or two.
func isSlipOf(entry, name string) bool {
	const lettersPerSlip, mostSlips = 4, 2
	typed, meant := text.Key(project.Name(entry)), text.Key(project.Name(name))
	if strings.HasSuffix(entry, "*") && typed != "" && strings.HasPrefix(meant, typed) {
		return true
	}
	return levenshtein.ComputeDistance(typed, meant) <= min(mostSlips, len(typed)/lettersPerSlip)
}
