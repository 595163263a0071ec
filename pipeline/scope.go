package pipeline

import (
	"fmt"
	"path/filepath"
	"slices"

	"jardim/internal/agent/logfile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
)

// Scope is what a run is pointed at. A report covers that, whatever else the store holds.
type Scope struct {
	Roots      []string `json:"raizes"`
	Sessions   []string `json:"sessoes,omitempty"` // in place of the agents' own folders
	NoSessions bool     `json:"sem_sessoes,omitempty"`
	Imports    []string `json:"importar,omitempty"`
	// Discovered says that nobody chose the roots: they are the projects that
	// the agents' transcripts name, and every one of those transcripts counts.
	Discovered bool `json:"descobertas,omitempty"`
}

// Resolve fills in the default roots, and checks that every folder exists.
func (g *Garden) Resolve(scope Scope) (Scope, error) {
	if g.hasNoRoots(scope) {
		if projects, found := g.discover(); found {
			return Scope{Roots: projects, NoSessions: scope.NoSessions, Discovered: true}, nil
		}
	}
	roots, err := g.rootsOf(scope)
	if err != nil {
		return scope, err
	}
	sessions, err := transcriptPlaces(scope.Sessions)
	if err != nil {
		return scope, err
	}
	imports, err := folders("export", scope.Imports)
	return Scope{Roots: roots, Sessions: sessions, NoSessions: scope.NoSessions, Imports: imports}, err
}

// OrLast returns the scope if it names any folder. Otherwise it returns the last run's, if there was one.
func (g *Garden) OrLast(scope Scope) (Scope, error) {
	if scope.namesFolder() || !g.HasRun() {
		return scope, nil
	}
	last, err := g.lastRun()
	if scope.NoSessions {
		last.Sessions, last.NoSessions = nil, true
	}
	return last.Scope, err
}

func (s Scope) namesFolder() bool { return len(s.Roots)+len(s.Sessions)+len(s.Imports) > 0 }

func (g *Garden) usualRoot() string { return filepath.Join(g.Dirs.Home, "projetos") }

func (g *Garden) hasNoRoots(scope Scope) bool {
	named := scope.namesFolder() || len(g.Settings.Roots) > 0
	return scope.Discovered || !named && !fsx.IsDir(g.usualRoot())
}

// rootsOf takes the roots given, or the config's, or ~/projetos.
func (g *Garden) rootsOf(scope Scope) ([]string, error) {
	if len(scope.Roots) > 0 {
		return folders("root", scope.Roots)
	}
	if len(g.Settings.Roots) > 0 {
		return folders("root", g.Settings.Roots)
	}
	usual := g.usualRoot()
	if !fsx.IsDir(usual) && len(scope.Sessions)+len(scope.Imports) > 0 {
		return nil, nil // there is something to read without it
	}
	roots, err := folders("root", []string{usual})
	if err != nil {
		return nil, fmt.Errorf("%w; name your projects' folder with --raiz DIR", err)
	}
	return roots, nil
}

// transcriptPlaces is like folders, but also accepts an agent's database.
func transcriptPlaces(named []string) ([]string, error) {
	var databases, others []string
	for _, name := range named {
		if path := fsx.Abs(name); logfile.IsDatabase(path) {
			databases = append(databases, path)
		} else {
			others = append(others, name)
		}
	}
	found, err := folders("transcript folder", others)
	return slices.Compact(slices.Sorted(slices.Values(append(found, databases...)))), err
}

// folders returns the named folders absolute, sorted and each once.
func folders(role string, named []string) ([]string, error) {
	var all []string
	for _, name := range named {
		folder, err := fsx.Folder(role, name)
		if err != nil {
			return nil, err
		}
		all = append(all, folder)
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

// key fingerprints the roots and transcript folders, so that reports on different ones never replace each other.
func (s Scope) key() string {
	if s.Discovered {
		s.Roots = nil // they grow from week to week
	}
	var parts []string
	for _, folder := range slices.Concat(s.Roots, []string{"|"}, s.Sessions) {
		parts = append(parts, fsx.Real(folder))
	}
	return text.ID(12, parts...)
}
