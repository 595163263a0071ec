// Package gate holds an agent until a mechanical condition is met. Gates are
// off until the user turns one on for a project, and they live in the user's
// config, so a cloned repository can never make the hook run a command.
//
// Each kind of gate is a definition in a file of its own, and a line of the
// list in kinds.go. The Keeper and the commands know only that list.
package gate

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/model/protection"
)

// The time limit of a check, in seconds. Clients give a hook 600.
const (
	DefaultSeconds = 300
	MaxSeconds     = 570
)

// keyOf tells a gate from the others in a session's state.
func keyOf(g protection.Gate) string { return string(g.Kind) + " " + watched(g) }

// watched names the files that a gate looks at.
func watched(g protection.Gate) string {
	return strings.Join(append([]string{g.Project}, g.Paths...), "\n")
}

// Option is a setting that only some kinds of gate take, named as its flag is.
type Option string

// The options.
const (
	CommandOption Option = "--comando"
	PathsOption   Option = "--caminho"
	SecondsOption Option = "--tempo"
)

// Validate says what is wrong with a gate.
func Validate(g protection.Gate) error {
	kind, known := definitionOf(g.Kind)
	if !known {
		return fmt.Errorf("%q is not a gate: use %s", g.Kind, inWords(Names(), "or"))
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

// CheckOptions refuses an option that belongs to another kind of gate. It is
// no part of Validate, since a stray key in the file should not turn a gate off.
func CheckOptions(g protection.Gate) error {
	own, _ := definitionOf(g.Kind)
	for _, option := range givenOptions(g) {
		if slices.Contains(own.options, option) {
			continue
		}
		owner, _ := definitionOf(option.Owner())
		return fmt.Errorf("%s belong to the gate %s", inWords(owner.options, "and"), owner.kind)
	}
	return nil
}

func givenOptions(g protection.Gate) []Option {
	var given []Option
	if g.Command != "" {
		given = append(given, CommandOption)
	}
	if len(g.Paths) > 0 {
		given = append(given, PathsOption)
	}
	if g.Seconds != 0 {
		given = append(given, SecondsOption)
	}
	return given
}

// inWords writes a list as "a, b or c".
func inWords[S ~string](items []S, conjunction string) string {
	var out strings.Builder
	for i, item := range items {
		if i > 0 && i == len(items)-1 {
			out.WriteString(" " + conjunction + " ")
		} else if i > 0 {
			out.WriteString(", ")
		}
		out.WriteString(string(item))
	}
	return out.String()
}
