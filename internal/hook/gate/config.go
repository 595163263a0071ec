// Package gate holds an agent until a mechanical condition is met. Gates are
// off until the user turns one on for a project, and they live in the user's
// config, so a cloned repository can never make the hook run a command.
package gate

import (
	"cmp"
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
const File = "portoes.json"

// Kind is one of the gates.
type Kind string

// The gates.
const (
	Test       Kind = "teste"
	Todo       Kind = "pendencias"
	Execution  Kind = "execucao"
	Prediction Kind = "previsao"
)

// Kinds lists the gates.
var Kinds = []Kind{Test, Todo, Execution, Prediction}

// The time limit of a check, in seconds. Clients give a hook 600.
const (
	DefaultSeconds = 300
	MaxSeconds     = 570
)

// Gate is one gate of one project.
type Gate struct {
	Project string   `json:"projeto"`
	Kind    Kind     `json:"portao"`
	Command string   `json:"comando,omitempty"`
	Paths   []string `json:"caminhos,omitempty"`
	Seconds int      `json:"tempo,omitempty"`
}

// Validate says what is wrong with a gate.
func (g Gate) Validate() error {
	switch {
	case !slices.Contains(Kinds, g.Kind):
		return fmt.Errorf("%q is not a gate: use teste, pendencias, execucao or previsao", g.Kind)
	case !filepath.IsAbs(g.Project):
		return fmt.Errorf("the project %q is not an absolute path", g.Project)
	case g.Kind == Test && g.Command == "":
		return fmt.Errorf("the gate %s needs the project's check, as in --comando 'go test ./...'", Test)
	case g.Seconds < 0 || g.Seconds > MaxSeconds:
		return fmt.Errorf("the time limit must be from 1 to %d seconds", MaxSeconds)
	}
	return nil
}

func (g Gate) limit() time.Duration {
	return time.Duration(cmp.Or(g.Seconds, DefaultSeconds)) * time.Second
}

// Load returns the sound gates, and the first fault among the others.
func Load(dirs config.Dirs) ([]Gate, error) {
	var all []Gate
	if err := datafile.ReadJSON(dirs.InConfig(File), &all); err != nil {
		return nil, err
	}
	var fault error
	return slices.DeleteFunc(all, func(g Gate) bool {
		err := g.Validate()
		if err != nil && fault == nil {
			fault = fmt.Errorf("%s: %w", dirs.InConfig(File), err)
		}
		return err != nil
	}), fault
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
		if inside, err := filepath.Rel(fsx.Real(main), g.Project); err == nil && main != checkout && fsx.Within(g.Project, fsx.Real(main)) && !fsx.Within(g.Project, checkout) {
			g.Project = filepath.Join(checkout, inside)
		}
		switch at := slices.IndexFunc(found, func(other Gate) bool { return other.Kind == g.Kind }); {
		case !fsx.Within(cwd, g.Project):
		case at < 0:
			found = append(found, g)
		case len(g.Project) > len(found[at].Project):
			found[at] = g
		}
	}
	return found
}

// Set turns a gate on, or off. It reports whether the gate was on before.
func Set(dirs config.Dirs, g Gate, on bool) (wasOn bool, err error) {
	unlock, err := fsx.Lock(dirs.InData("portoes.lock"), time.Minute, nil)
	if err != nil {
		return false, err
	}
	defer unlock()
	if err := datafile.ReadJSON(dirs.InConfig(File), new([]Gate)); err != nil {
		return false, err
	}
	doc, err := jsonedit.Open(dirs.InConfig(File), "[]")
	if err != nil {
		return false, err
	}
	for _, entry := range slices.Backward(doc.Root().Children()) {
		if entry.Value.Get("projeto").Text() == g.Project && entry.Value.Get("portao").Is(string(g.Kind)) {
			doc.Remove(doc.Root(), entry)
			wasOn = true
		}
	}
	if on {
		err := jsonedit.Add(doc, g)
		if err == nil && g.Kind == Test {
			err = startBaseline(dirs, g)
		}
		if err != nil {
			return wasOn, err
		}
	}
	return wasOn, doc.Save(fsx.Shared)
}
