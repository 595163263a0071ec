package rules

import (
	"path"
	"slices"

	"jardim/internal/base/text"
	"jardim/internal/read/shell"
)

// Part is a command or a file of a call that matches a rule. The rule's conditions are judged for each part.
type Part struct {
	Folder string // where the command runs, or where the file is
	// Command is empty for a file. Before and After are the line's other commands, as in [Call.Steps].
	Command       shell.Call
	Before, After []shell.Call
}

// Parts returns the parts of a matching call that are in the rule's projects.
func (r *Compiled) Parts(call *Call) []Part {
	parts := r.commandParts(call)
	if seen := r.asSeen(call); len(parts) == 0 && seen != nil {
		for _, file := range seen.Paths {
			if matched, _ := r.inPath(file, call.Cwd); matched != "" {
				parts = append(parts, Part{Folder: path.Dir(call.resolve(file)), Before: call.Steps()})
			}
		}
	}
	if len(parts) == 0 { // what matched is a text, an error or a field
		for _, folder := range call.Folders() {
			parts = append(parts, Part{Folder: folder})
		}
	}
	return slices.DeleteFunc(parts, func(part Part) bool { return !r.InScope(part.Folder) })
}

func (r *Compiled) commandParts(call *Call) (parts []Part) {
	if r.Pattern == "" || !r.watches(call.Tool) {
		return nil
	}
	matched := map[int]bool{}
	_ = r.eachMatch(call, func(m match) bool { // Judge has reported any error
		matched[m.call().order] = true
		return true
	})
	steps := call.Steps()
	for i, step := range steps {
		if matched[step.Order] {
			parts = append(parts, Part{Folder: step.Folder, Command: step, Before: steps[:i], After: steps[i+1:]})
		}
	}
	return parts
}

// Passes returns the commands of a line that the rule's sem_passar matches.
func (r *Compiled) Passes(call *Call) []Part { return r.passes.commandParts(call) }

// MayPass is a quick test that is false if no command of a line can match sem_passar.
func (r *Compiled) MayPass(command string) bool {
	hints := r.passes.Hints()
	return hints == nil || text.ContainsAny(command, hints...)
}

// IsOnBranch reports whether the rule's ramo matches a branch.
func (r *Compiled) IsOnBranch(name string) bool { return r.branch.Matches(name) }
