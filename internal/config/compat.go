package config

import "jardim/internal/agent"

// Dirs are the folders that jardim works with.
//
// Two agents have a field, which callers of the released API may set. No other
// needs one: AgentFolder gives any agent's folder.
type Dirs struct {
	Home   string
	Config string // the user's: settings, rules, decisions
	Data   string // jardim's: store, logs, retros
	Claude string
	Codex  string
	Units  string // systemd user units
}

// fieldOf returns the field that holds an agent's folder, or nil.
func (d *Dirs) fieldOf(a agent.Agent) *string {
	switch a.Name() {
	case "claude":
		return &d.Claude
	case "codex":
		return &d.Codex
	}
	return nil
}
