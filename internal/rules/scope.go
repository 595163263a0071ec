package rules

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"jardim/internal/base/fsx"
	"jardim/internal/model/protection"
	"jardim/internal/project"
)

// InScope reports whether the rule applies in a folder. A project is a folder's name, or a path. A repository's rule
// does not apply in another repository inside it.
func (r *Compiled) InScope(cwd string) bool {
	if r.Repository != "" && fsx.Real(placeOf(cwd).project) != r.Repository {
		return false
	}
	return len(r.Projects) == 0 || inAnyProject(r.Projects, cwd)
}

// FoldersIn returns the folders in which a rule of a repository applies.
func FoldersIn(repository string, rule *protection.Rule) []string {
	if len(rule.Folders) == 0 {
		return []string{repository}
	}
	folders := make([]string, len(rule.Folders))
	for i, folder := range rule.Folders {
		folders[i] = filepath.Join(repository, folder)
	}
	return folders
}

// LearnedIn reports whether a folder is in one of the projects that the rule comes from.
func (r *Compiled) LearnedIn(cwd string) bool {
	return len(r.Learned) > 0 && inAnyProject(r.Learned, cwd)
}

// UnknownProjects returns the rule's projects that are not among folders, not on disk and not in the roots.
func (r *Compiled) UnknownProjects(folders, roots []string) []string {
	return slices.DeleteFunc(slices.Clone(r.Projects), func(name string) bool {
		hasProject := func(root string) bool {
			return fsx.IsDir(filepath.Join(root, name)) || inAnyProject([]string{name}, root)
		}
		isIn := func(folder string) bool { return inAnyProject([]string{name}, folder) }
		return isAbsolute(name) && fsx.IsDir(fsx.Abs(name)) ||
			slices.ContainsFunc(folders, isIn) || slices.ContainsFunc(roots, hasProject)
	})
}

func isAbsolute(name string) bool { return filepath.IsAbs(name) || strings.HasPrefix(name, "~") }

func inAnyProject(projects []string, cwd string) bool {
	at := placeOf(cwd)
	return slices.ContainsFunc(projects, func(name string) bool {
		name = strings.TrimPrefix(strings.TrimSuffix(slashed(name), "/"), "~")
		if strings.Contains(name, "/") {
			return hasComponents(cwd, name) || hasComponents(at.inMainRepo, name)
		}
		return hasComponents(at.project, name) // a folder inside the project may be called anything
	})
}

// hasComponents reports whether name is a component of path, or several components in a row.
func hasComponents(path, name string) bool {
	has := func(path, name string) bool {
		return strings.Contains("/"+path+"/", "/"+strings.TrimPrefix(name, "/")+"/")
	}
	onDrive := project.OnDrive(path)
	return has(slashed(path), name) ||
		onDrive != "" && has(onDrive, cmp.Or(project.OnDrive(name), strings.ToLower(name)))
}

// place is a folder's position in its git repository.
type place struct {
	checkout   string // the checkout's root; "" outside a repository, and the other two are then the folder itself
	project    string // the main repository
	inMainRepo string // the matching folder in the main repository, for a folder in a worktree
}

// places caches placeOf, so that a replay does not read the disk for each command.
var places sync.Map

func placeOf(cwd string) place {
	cached, _ := places.Load(cwd)
	at, known := cached.(place)
	if known {
		return at
	}
	at = place{project: cwd, inMainRepo: fsx.Real(cwd)}
	home, _ := os.UserHomeDir() // a home folder kept in git is not a project
	if checkout, main := project.Repository(cwd, ""); checkout != "" && checkout != home {
		at = place{checkout: checkout, project: main, inMainRepo: fsx.Real(main) + cwd[len(checkout):]}
	}
	places.Store(cwd, at)
	return at
}

// slashed replaces backslashes with slashes. Unlike filepath.ToSlash, it does so on every system.
func slashed(path string) string { return strings.ReplaceAll(path, `\`, "/") }
