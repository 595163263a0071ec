package rules

import (
	"os"
	"path"
	"slices"
	"strings"

	"jardim/internal/read/shell"
)

// Folders returns the folders that the call's commands run in, and those that its files are in.
func (c *Call) Folders() []string {
	var all []string
	for _, call := range c.line.Calls() {
		if !call.ChangesFolder() {
			all = append(all, c.resolve(call.Folder))
		}
	}
	for _, file := range c.Paths {
		all = append(all, c.folderOfFile(file))
	}
	if len(all) == 0 {
		return []string{c.Cwd}
	}
	return slices.Compact(all)
}

// MayWrite reports whether the call has a command that could change a file.
func (c *Call) MayWrite() bool { return slices.ContainsFunc(c.line.Calls(), shell.Call.MayWrite) }

// Destroys reports whether the call has a command that is seen to delete or overwrite something.
func (c *Call) Destroys() bool { return slices.ContainsFunc(c.line.Calls(), shell.Call.Destroys) }

func (c *Call) resolve(file string) string { return Resolve(c.Cwd, file) }

// Resolve is [shell.Resolve] on this machine: it also expands "~".
func Resolve(folder, file string) string {
	if file == "" {
		return folder
	}
	file = shell.Resolve(folder, file)
	if rest, atHome := strings.CutPrefix(file, "~"); atHome {
		home, _ := os.UserHomeDir()
		return slashed(home) + rest
	}
	return file
}

// folderOfFile returns a file's folder. A file outside any repository, such as a scratch script, counts as being in
// the session's folder.
func (c *Call) folderOfFile(file string) string {
	folder := path.Dir(c.resolve(file))
	if placeOf(folder).checkout == "" && placeOf(c.Cwd).checkout != "" {
		return c.Cwd
	}
	return folder
}

// matchesInScope reports whether the part of the call that matches the rule is in one of the rule's projects.
func (r *Compiled) matchesInScope(call *Call) (bool, error) {
	if len(r.Projects) == 0 {
		return true, nil
	}
	folders := call.Folders()
	isOutside := func(folder string) bool { return !r.InScope(folder) }
	if !slices.ContainsFunc(folders, isOutside) {
		return true, nil
	}
	if !slices.ContainsFunc(folders, r.InScope) {
		return false, nil
	}
	matched, err := r.trigger(call.without(isOutside))
	return matched != "", err
}

// without returns a copy of the call without the commands and files in the folders that drops accepts.
func (c *Call) without(drops func(folder string) bool) *Call {
	dropsFile := func(file string) bool { return drops(c.folderOfFile(file)) }
	dropsContent := func(content shell.Content) bool { return dropsFile(content.File) }
	dropsCall := func(call shell.Call) bool { return drops(c.resolve(call.Folder)) }
	part := &Call{
		Tool: c.Tool, Cwd: c.Cwd, Command: c.Command, Written: c.Written, Input: c.Input,
		Paths: slices.DeleteFunc(slices.Clone(c.Paths), dropsFile),
		Files: slices.DeleteFunc(slices.Clone(c.Files), dropsContent),
	}
	for _, script := range c.line {
		script.Calls = slices.DeleteFunc(slices.Clone(script.Calls), dropsCall)
		part.line = append(part.line, script)
	}
	if folders := c.Folders(); !drops(folders[len(folders)-1]) { // the error is assumed to be the last command's
		part.Failure = c.Failure
	}
	return part
}
