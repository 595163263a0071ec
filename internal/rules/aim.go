package rules

import (
	"os"
	"path"
	"slices"
	"strings"

	"jardim/internal/read/shell"
)

// Folders returns where the call is aimed: where each of its commands runs, or each of its files lies.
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

func (c *Call) resolve(file string) string {
	if file == "" {
		return c.Cwd
	}
	file = shell.Resolve(c.Cwd, file)
	if rest, atHome := strings.CutPrefix(file, "~"); atHome {
		home, _ := os.UserHomeDir()
		return slashed(home) + rest
	}
	return file
}

// folderOfFile takes a file that is in no repository, such as a scratch script, for the session's own.
func (c *Call) folderOfFile(file string) string {
	folder := path.Dir(c.resolve(file))
	if placeOf(folder).checkout == "" && placeOf(c.Cwd).checkout != "" {
		return c.Cwd
	}
	return folder
}

// reaches reports whether a rule that matches a call does so in one of its own projects.
func (r *Compiled) reaches(call *Call) (bool, error) {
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

// without returns a call less its parts that are aimed at some folders.
func (c *Call) without(drops func(folder string) bool) *Call {
	dropsFile := func(file string) bool { return drops(c.folderOfFile(file)) }
	dropsContent := func(content shell.Content) bool { return dropsFile(content.File) }
	dropsCall := func(call shell.Call) bool { return drops(c.resolve(call.Folder)) }
	part := &Call{
		Tool: c.Tool, Cwd: c.Cwd, Command: c.Command, Written: c.Written,
		Paths: slices.DeleteFunc(slices.Clone(c.Paths), dropsFile),
		Files: slices.DeleteFunc(slices.Clone(c.Files), dropsContent),
	}
	for _, script := range c.line {
		script.Calls = slices.DeleteFunc(slices.Clone(script.Calls), dropsCall)
		part.line = append(part.line, script)
	}
	if folders := c.Folders(); !drops(folders[len(folders)-1]) { // an error is taken for the last command's
		part.Failure = c.Failure
	}
	return part
}
