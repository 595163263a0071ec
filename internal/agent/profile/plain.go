package profile

import "path/filepath"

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
