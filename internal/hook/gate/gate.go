// Package gate holds an agent, by refusing its stop or its tool call, until a condition is met, such as passing tests.
// Gates are off until the user turns one on for a project, or trusts a repository's. They are stored in the user's
// config, so a cloned repository can never make the hook run a command.
//
// Each kind of gate has a definition in a file named after it, and is listed in kinds.go.
package gate

import (
	"fmt"
	"path/filepath"
	"strings"

	"jardim/internal/model/protection"
)

// The time limit of a check, in seconds. Clients stop a hook after 600.
const (
	DefaultSeconds = 300
	MaxSeconds     = 570
)

// keyOf returns a gate's key in a session's state.
func keyOf(g protection.Gate) string { return string(g.Kind) + " " + watched(g) }

// watched returns a key for the files that a gate watches. A repository's check is kept apart from the user's, or the
// first to pass would stand for both.
func watched(g protection.Gate) string {
	parts := append([]string{g.Project}, g.Paths...)
	if g.Repository != "" {
		parts = append(parts, g.Command)
	}
	return strings.Join(parts, "\n")
}

// Validate returns an error if the gate cannot work.
func Validate(g protection.Gate) error {
	kind, known := definitionOf(g.Kind)
	if !known {
		names := Names()
		last := len(names) - 1
		return fmt.Errorf("%q is not a gate: use %s or %s", g.Kind, strings.Join(names[:last], ", "), names[last])
	}
	if !filepath.IsAbs(g.Project) {
		return fmt.Errorf("the project %q is not an absolute path", g.Project)
	}
	if kind.validate != nil {
		if err := kind.validate(g); err != nil {
			return err
		}
	}
	if g.Seconds < 0 || g.Seconds > MaxSeconds {
		return fmt.Errorf("the time limit must be from 1 to %d seconds", MaxSeconds)
	}
	return nil
}

// CheckOptions refuses an option that belongs to another kind of gate. Validate does not check this, because an extra
// key in the gates file should not turn a gate off.
func CheckOptions(g protection.Gate) error {
	hasOptions := g.Command != "" || len(g.Paths) > 0 || g.Seconds != 0
	if hasOptions && g.Kind != Test {
		return fmt.Errorf("--comando, --caminho and --tempo belong to the gate %s", Test)
	}
	return nil
}
