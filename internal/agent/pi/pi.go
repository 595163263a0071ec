// Package pi is all that jardim knows about the pi coding agent.
package pi

import (
	"cmp"
	_ "embed"
	"os"
	"path/filepath"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/profile"
)

const folderVariable = "PI_CODING_AGENT_DIR"

//go:embed extension.js
var extension string

var tools = dialect.Toolbox{
	Shells: "bash", PowerShells: "powershell", Writers: "write", Editors: "edit", Readers: "read",
	Helpers: "subagent",
}

// Agent is pi.
type Agent struct {
	dialect.Plugin
	profile.Plain
}

// Name is the agent's name in commands and in the store.
func (Agent) Name() string { return "pi" }

// Profile describes the agent.
func (Agent) Profile() profile.Profile {
	return profile.Profile{
		Title:          "pi",
		FolderVariable: folderVariable,
		Logs: profile.Logs{
			Folders: "sessions", Variable: "PI_CODING_AGENT_SESSION_DIR", Setting: "sessionDir", Lags: true,
		},
		Hook: profile.Hook{
			Flag:        "--pi",
			Script:      extension,
			CannotAsk:   true,
			AdvisesLate: true,
			IdleAdvice:  "in pi, run /reload",
		},
	}
}

// StandsFor lets a rule use pi's names.
func (Agent) StandsFor(tool, name string) bool { return tools.StandsFor(tool, name) }

// Folder returns the agent's own folder.
func (Agent) Folder(home string) string {
	return cmp.Or(os.Getenv(folderVariable), filepath.Join(home, ".pi", "agent"))
}

// SettingsFiles returns jardim's extension.
func (Agent) SettingsFiles(at profile.Place) []string {
	return []string{filepath.Join(at.InProject(".pi"), "extensions", "jardim.ts")}
}

// Decode reads an event of the extension's.
func (a Agent) Decode(request *dialect.Request, _ func(string) bool) dialect.Event {
	return a.DecodeWith(tools, request)
}
