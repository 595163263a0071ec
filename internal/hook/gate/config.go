package gate

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonedit"
	"jardim/internal/setup/config"
	"jardim/internal/setup/project"
)

// File is the user's list of gates in the config folder.
const File = config.GatesFile

// Load returns the sound gates, and the first fault among the others.
func Load(dirs config.Dirs) ([]Gate, error) {
	path := dirs.InConfig(File)
	var all []Gate
	if err := datafile.ReadJSON(path, &all); err != nil {
		return nil, err
	}
	var firstFault error
	sound := all[:0]
	for _, g := range all {
		err := g.Validate()
		if err == nil {
			sound = append(sound, g)
		} else if firstFault == nil {
			firstFault = fmt.Errorf("%s: %w", path, err)
		}
	}
	return sound, firstFault
}

// At returns the gates in force in a folder: of each kind the innermost
// project's. In a worktree, Project is the worktree.
func At(all []Gate, cwd string) []Gate {
	if len(all) == 0 || cwd == "" {
		return nil
	}
	cwd = fsx.Real(cwd)
	checkout, main := project.Repository(cwd, "")
	var found []Gate
	for _, g := range all {
		if checkout != main {
			g.Project = inWorktree(g.Project, fsx.Real(main), checkout)
		}
		if !fsx.Within(cwd, g.Project) {
			continue
		}
		rival := slices.IndexFunc(found, func(other Gate) bool { return other.Kind == g.Kind })
		if rival < 0 {
			found = append(found, g)
		} else if len(g.Project) > len(found[rival].Project) {
			found[rival] = g
		}
	}
	return found
}

// inWorktree returns a worktree's copy of a folder of the main checkout, and any other folder as it is.
func inWorktree(folder, main, worktree string) string {
	if !fsx.Within(folder, main) || fsx.Within(folder, worktree) {
		return folder
	}
	inside, err := filepath.Rel(main, folder)
	if err != nil {
		return folder
	}
	return filepath.Join(worktree, inside)
}

// Set turns a gate on, or off. It reports whether the gate was on before.
func Set(dirs config.Dirs, g Gate, on bool) (wasOn bool, err error) {
	unlock, err := fsx.Lock(dirs.InData("portoes.lock"), time.Minute, nil)
	if err != nil {
		return false, err
	}
	defer unlock()
	doc, err := openList(dirs.InConfig(File))
	if err != nil {
		return false, err
	}
	wasOn = remove(doc, g)
	if on {
		if err := add(dirs, doc, g); err != nil {
			return wasOn, err
		}
	}
	return wasOn, doc.Save(fsx.Shared)
}

// openList opens the user's file for editing, unless it holds something other than gates.
func openList(path string) (*jsonedit.Document, error) {
	if err := datafile.ReadJSON(path, new([]Gate)); err != nil {
		return nil, err
	}
	return jsonedit.Open(path, "[]")
}

func remove(doc *jsonedit.Document, g Gate) (removed bool) {
	for _, entry := range slices.Backward(doc.Root().Children()) {
		sameProject := entry.Value.Get("projeto").Text() == g.Project
		if sameProject && entry.Value.Get("portao").Is(string(g.Kind)) {
			doc.Remove(doc.Root(), entry)
			removed = true
		}
	}
	return removed
}

func add(dirs config.Dirs, doc *jsonedit.Document, g Gate) error {
	if err := jsonedit.Add(doc, g); err != nil {
		return err
	}
	kind, _ := g.Kind.definition()
	if kind.turnOn == nil {
		return nil
	}
	return kind.turnOn(dirs, g)
}
