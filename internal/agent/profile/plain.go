package profile

import (
	"path/filepath"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
)

// Place is whose settings are wanted: a project's or, if Project is "", the user's.
type Place struct {
	Home    string
	Folder  string // the agent's own
	Project string
}

// InProject returns the project's folder of this name, or else the agent's own.
func (p Place) InProject(name string) string {
	if p.Project == "" {
		return p.Folder
	}
	return filepath.Join(p.Project, name)
}

// Plain answers for an agent that has none of these things. One that embeds it writes only what it has.
type Plain struct{}

// MemoryFolder returns none.
func (Plain) MemoryFolder(string, string) string { return "" }

// SubagentLogs returns none.
func (Plain) SubagentLogs(string) []string { return nil }

// Unsupported returns "": all of its logs are read.
func (Plain) Unsupported(string) string { return "" }

// HookEntries returns none.
func (Plain) HookEntries(string) []HookEntry { return nil }

// Obstacle finds none: it runs all that its settings list.
func (Plain) Obstacle(string, []HookPlace) (obstacle Obstacle, found bool) { return obstacle, false }

// PathIn returns the absolute path that a key of a JSON file of settings names, or "".
func PathIn(file, key string) string {
	content, _ := fsx.Read(file) // with no settings, nothing was moved
	path := jsonscan.Value(strings.TrimSpace(text.Characters(content))).Get(key).Text()
	if !filepath.IsAbs(path) && !strings.HasPrefix(path, "~") {
		return ""
	}
	return fsx.Abs(path)
}
