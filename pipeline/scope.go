package pipeline

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/base/tree"
	"jardim/internal/model/source"
	"jardim/internal/read/lessons"
	"jardim/internal/setup/project"
)

// Scope is what a run is pointed at. A report covers that, whatever else the store holds.
type Scope struct {
	Roots      []string `json:"raizes"`
	Sessions   []string `json:"sessoes,omitempty"` // in place of the agents' own folders
	NoSessions bool     `json:"sem_sessoes,omitempty"`
	Imports    []string `json:"importar,omitempty"`
}

// Resolve fills in the default roots, and checks that every folder exists.
func (g *Garden) Resolve(scope Scope) (Scope, error) {
	hint := ""
	if len(scope.Roots) == 0 {
		scope.Roots = g.Settings.Roots
	}
	if fallback := filepath.Join(g.Dirs.Home, "projetos"); len(scope.Roots) == 0 && (fsx.IsDir(fallback) || len(scope.Sessions)+len(scope.Imports) == 0) {
		scope.Roots, hint = []string{fallback}, "; name your projects' folder with --raiz DIR"
	}
	for _, list := range []struct {
		role    string
		folders *[]string
	}{{"root", &scope.Roots}, {"transcript folder", &scope.Sessions}, {"export", &scope.Imports}} {
		var absolute []string
		for _, folder := range *list.folders {
			found, err := fsx.Folder(list.role, folder)
			if err != nil {
				return scope, fmt.Errorf("%w%s", err, hint)
			}
			absolute = append(absolute, found)
		}
		slices.Sort(absolute)
		*list.folders, hint = slices.Compact(absolute), ""
	}
	return scope, nil
}

// key names the roots and transcript folders, so that one's report never replaces another's.
func (s Scope) key() string {
	var parts []string
	for _, folder := range slices.Concat(s.Roots, []string{"|"}, s.Sessions) {
		parts = append(parts, fsx.Real(folder))
	}
	return fmt.Sprintf("%012x", text.Hash(parts...)>>16)
}

// terrain answers questions about paths for one scope.
type terrain struct {
	Scope
	garden    *Garden
	agents    []string // the agents' own transcript folders, if they are read
	realRoots []string
	cache     sync.Map // folder to its project's folder
}

func (g *Garden) survey(scope Scope) *terrain {
	t := &terrain{Scope: scope, garden: g}
	if !scope.NoSessions && len(scope.Sessions) == 0 {
		t.agents = g.Dirs.Transcripts()
	}
	for _, root := range scope.Roots {
		t.realRoots = append(t.realRoots, fsx.Real(root))
	}
	return t
}

func (t *terrain) places() []string {
	return slices.Concat(t.Roots, t.Sessions, slices.DeleteFunc(slices.Clone(t.agents), func(dir string) bool { return !fsx.IsDir(dir) }), t.Imports)
}

func holder(folders []string, file string) string {
	deepest := ""
	for _, folder := range folders {
		if fsx.Within(file, folder) && len(folder) > len(deepest) {
			deepest = folder
		}
	}
	return deepest
}

// underRoot returns a path as seen from the root that holds it, and that root.
func (t *terrain) underRoot(dir string) (seen, root string) {
	if root = holder(t.Roots, dir); root != "" {
		return dir, root
	}
	resolved := fsx.Real(dir)
	if found := holder(t.realRoots, resolved); found != "" {
		root = t.Roots[slices.Index(t.realRoots, found)]
		return filepath.Join(root, resolved[len(found):]), root
	}
	return dir, ""
}

// matches tests the user's globs against the last parts of a path.
func matches(globs []string, file string) bool {
	if len(globs) == 0 {
		return false
	}
	parts := strings.Split(text.Fold(filepath.ToSlash(file)), "/")
	return slices.ContainsFunc(globs, func(glob string) bool {
		if strings.HasPrefix(glob, "~") {
			glob = fsx.Abs(glob)
		}
		glob = strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(text.Fold(filepath.ToSlash(glob)), "/**"), "/"), "**/")
		matched, _ := path.Match(glob, strings.Join(parts[max(0, len(parts)-1-strings.Count(glob, "/")):], "/"))
		return matched
	})
}

// skips reports whether a folder below a root is left out.
func (t *terrain) skips(dir string) bool {
	dirs, name := t.garden.Dirs, filepath.Base(dir)
	if dir == dirs.Claude || dir == dirs.Codex || dir == dirs.Data || matches(t.garden.Settings.Exclude, dir) {
		return true
	}
	if !tree.Generated.Has(name) && !tree.Fixtures.Has(name) {
		return false
	}
	// A project of the user's may well be called "build".
	checkout, _ := project.Repository(dir, dir)
	return checkout == "" || !slices.Contains(t.Roots, filepath.Dir(dir)) || name[0] == '.'
}

func (t *terrain) isLessonFile(file string) bool {
	return lessons.IsLessonFile(file) || matches(t.garden.Settings.Names, file) || matches(t.garden.Settings.Names, strings.TrimSuffix(file, ".md")) && strings.HasSuffix(file, ".md")
}

// reaches reports whether a crawl of the roots would come to a path.
func (t *terrain) reaches(file string) bool {
	root := holder(t.Roots, file)
	for dir := filepath.Dir(file); root != "" && len(dir) > len(root); dir = filepath.Dir(dir) {
		if t.skips(dir) {
			return false
		}
	}
	return root != "" && !matches(t.garden.Settings.Exclude, file)
}

// covers reports whether a source belongs in the report, present or gone.
func (t *terrain) covers(src *source.Source) bool {
	switch {
	case !src.IsTranscript():
		return t.reaches(src.Path) && t.isLessonFile(src.Path)
	case t.NoSessions:
		return false
	case holder(t.Sessions, src.Path) != "":
		return true
	case holder(t.agents, src.Path) != "":
		home, root := t.underRoot(cmp.Or(t.repositoryOf(src.Cwd), src.Home, src.Cwd))
		if root == "" {
			home, root = t.underRoot(src.Cwd)
		}
		for dir := home; root != "" && len(dir) > len(root); dir = filepath.Dir(dir) {
			if matches(t.garden.Settings.Exclude, dir) {
				return false
			}
		}
		return root != ""
	}
	return t.reaches(src.Path)
}

// repositoryOf returns the main repository of a folder that exists, or "".
func (t *terrain) repositoryOf(dir string) string {
	if known, found := t.cache.Load(dir); found {
		return known.(string) //nolint:errcheck // the cache holds nothing else
	}
	seen, root := t.underRoot(dir)
	main := ""
	if root != "" || fsx.IsDir(dir) {
		if _, main = project.Repository(seen, root); main == t.garden.Dirs.Home && root != main {
			main = ""
		}
		main, _ = t.underRoot(main)
	}
	t.cache.Store(dir, main)
	return main
}

// projectOf returns the folder of a source's project.
func (t *terrain) projectOf(src *source.Source) string {
	dir := filepath.Dir(src.Path)
	if src.Cwd != "" {
		dir = src.Cwd
	}
	if repository := cmp.Or(t.repositoryOf(dir), src.Home); repository != "" {
		return repository
	}
	seen, root := t.underRoot(project.WithoutWorktree(dir))
	if root == "" {
		// With no root to go by, docs/FALHAS.md still belongs to the folder above.
		for !src.IsTranscript() && text.List("docs doc tasks .learnings learning .claude").Has(filepath.Base(seen)) {
			seen = filepath.Dir(seen)
		}
		return seen
	}
	first, _, _ := strings.Cut(strings.TrimLeft(filepath.ToSlash(seen[len(root):]), "/"), "/")
	return filepath.Join(root, first)
}
