package gate

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/model/protection"
	"jardim/internal/project"
	"jardim/internal/rules/trust"
)

// Load returns the user's valid gates and those of the trusted repositories, and the error of the first invalid one.
func Load(dirs config.Dirs) ([]protection.Gate, error) {
	path := dirs.InConfig(config.GatesFile)
	var all []protection.Gate
	if err := datafile.ReadJSON(path, &all); err != nil {
		return nil, err
	}
	var firstFault error
	valid := []protection.Gate{}
	for _, g := range append(all, trustedGates(dirs, all)...) {
		err := Validate(g)
		if err == nil {
			valid = append(valid, g)
		} else if firstFault == nil {
			firstFault = fmt.Errorf("%s: %w", path, err)
		}
	}
	return valid, firstFault
}

// trustedGates leaves out those that the user has too.
func trustedGates(dirs config.Dirs, own []protection.Gate) (gates []protection.Gate) {
	trusted, _ := trust.Read(dirs) // loading the rules reports a fault
	for _, repo := range trusted {
		if len(repo.Gates) > 0 && repo.Holds() {
			gates = append(gates, repo.ActiveGates()...)
		}
	}
	return slices.DeleteFunc(gates, func(g protection.Gate) bool { return slices.ContainsFunc(own, g.SameWork) })
}

// At returns the gates in force in a folder. For each kind, these are the gates of the innermost project that contains
// the folder, plus the file-watching gates of subfolders in the same checkout. A repository's gate never takes the
// place of the user's. In a worktree, each gate's Project is changed to the worktree's path.
func At(all []protection.Gate, cwd string) []protection.Gate {
	if len(all) == 0 || cwd == "" {
		return nil
	}
	cwd = fsx.Real(filepath.FromSlash(cwd))
	checkout, main := project.Repository(cwd, "")
	var above, below []protection.Gate
	for _, g := range all {
		if checkout != main {
			g.Project = inWorktree(g.Project, fsx.Real(main), checkout)
		}
		kind, _ := definitionOf(g.Kind)
		if fsx.Within(cwd, g.Project) {
			above = append(above, g)
		} else if kind.watchesFiles && fsx.Within(g.Project, cwd) && project.Root(g.Project) == checkout {
			below = append(below, g)
		}
	}
	isOuter := func(g protection.Gate) bool {
		return slices.ContainsFunc(above, func(other protection.Gate) bool {
			return other.Kind == g.Kind && len(other.Project) > len(g.Project) && other.Repository == g.Repository
		})
	}
	return append(slices.DeleteFunc(slices.Clone(above), isOuter), below...)
}

// inWorktree maps a folder of the main checkout to the same folder in a worktree. Other folders are unchanged.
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

// Set turns a gate on or off, and returns the gates that it removed. Turning off removes every gate of that kind in the
// project. Turning on replaces only a gate with the same command or the same paths, so that a project can have a check
// for each of its parts.
func Set(dirs config.Dirs, g protection.Gate, on bool) (removed []protection.Gate, err error) {
	unlock, err := fsx.Lock(dirs.InData("portoes.lock"), time.Minute, nil)
	if err != nil {
		return nil, err
	}
	defer unlock()
	var listed []protection.Gate
	if err := datafile.ReadJSON(dirs.InConfig(config.GatesFile), &listed); err != nil {
		return nil, err
	}
	doc, err := datafile.EditJSON(dirs.InConfig(config.GatesFile), "[]")
	if err != nil {
		return nil, err
	}
	for i, old := range slices.Backward(listed) {
		overlaps := !on || old.Command == g.Command || slices.Equal(old.Paths, g.Paths)
		if old.Project == g.Project && old.Kind == g.Kind && overlaps {
			doc.Remove(doc.Root(), doc.Root().Children()[i])
			removed = append(removed, old)
		}
	}
	if on {
		if err := add(dirs, doc, g); err != nil {
			return nil, err
		}
	}
	return removed, doc.Save(fsx.Shared)
}

func add(dirs config.Dirs, doc *datafile.Document, g protection.Gate) error {
	if err := datafile.Add(doc, g); err != nil {
		return err
	}
	kind, _ := definitionOf(g.Kind)
	if kind.turnOn == nil {
		return nil
	}
	return kind.turnOn(dirs, g)
}
