package rules

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"jardim/internal/base/fsx"
	"jardim/internal/project"
)

// InScope reports whether the rule applies in a folder. A project is a folder's name, or a path.
func (r *Compiled) InScope(cwd string) bool { return len(r.Projects) == 0 || inAny(r.Projects, cwd) }

// LearnedIn reports whether a folder is in one of the projects that the rule comes from.
func (r *Compiled) LearnedIn(cwd string) bool { return len(r.Learned) > 0 && inAny(r.Learned, cwd) }

// Strays returns the rule's projects that are none of some folders, no folder on disk, and none in the roots.
func (r *Compiled) Strays(folders, roots []string) []string {
	return slices.DeleteFunc(slices.Clone(r.Projects), func(name string) bool {
		holdsIt := func(root string) bool { return fsx.IsDir(filepath.Join(root, name)) || inAny([]string{name}, root) }
		isIn := func(folder string) bool { return inAny([]string{name}, folder) }
		return isAbsolute(name) && fsx.IsDir(fsx.Abs(name)) ||
			slices.ContainsFunc(folders, isIn) || slices.ContainsFunc(roots, holdsIt)
	})
}

func isAbsolute(name string) bool { return filepath.IsAbs(name) || strings.HasPrefix(name, "~") }

func inAny(projects []string, cwd string) bool {
	at := placeOf(cwd)
	return slices.ContainsFunc(projects, func(name string) bool {
		name = strings.TrimPrefix(strings.TrimSuffix(slashed(name), "/"), "~")
		if strings.Contains(name, "/") {
			return holds(cwd, name) || holds(at.inMainCopy, name)
		}
		return holds(at.project, name) // a folder inside the project may be called anything
	})
}

// holds reports whether a path has a name, or several in a row.
func holds(path, name string) bool {
	has := func(path, name string) bool {
		return strings.Contains("/"+path+"/", "/"+strings.TrimPrefix(name, "/")+"/")
	}
	onDrive := project.OnDrive(path)
	return has(slashed(path), name) ||
		onDrive != "" && has(onDrive, cmp.Or(project.OnDrive(name), strings.ToLower(name)))
}

// place is where a folder stands.
type place struct {
	checkout   string // "" outside a repository, where the other two are the folder itself
	project    string // the main repository
	inMainCopy string // the same folder there, if it is in a worktree
}

// places spares a replay asking the disk about each command.
var places sync.Map

func placeOf(cwd string) place {
	cached, _ := places.Load(cwd)
	at, known := cached.(place)
	if known {
		return at
	}
	at = place{project: cwd, inMainCopy: fsx.Real(cwd)}
	home, _ := os.UserHomeDir() // a home folder kept in git is not a project
	if checkout, main := project.Repository(cwd, ""); checkout != "" && checkout != home {
		at = place{checkout: checkout, project: main, inMainCopy: fsx.Real(main) + cwd[len(checkout):]}
	}
	places.Store(cwd, at)
	return at
}

// slashed makes a Windows path read like any other, on whichever system this runs.
func slashed(path string) string { return strings.ReplaceAll(path, `\`, "/") }
