// Package opencode is all that jardim knows about OpenCode, in versions 1 and 2.
package opencode

import (
	_ "embed"
	"os"
	"path/filepath"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/profile"
)

const folderName = "opencode"

//go:embed plugin.js
var script string

var tools = dialect.Toolbox{
	Shells: "bash shell", Writers: "write", Editors: "edit multiedit", Readers: "read",
	Patchers: "apply_patch patch", Helpers: "task subagent",
}

// Agent is OpenCode.
type Agent struct {
	dialect.Plugin
	profile.Plain
}

// Name is the agent's name in commands and in the store.
func (Agent) Name() string { return "opencode" }

// Profile describes the agent.
func (Agent) Profile() profile.Profile {
	return profile.Profile{
		Title: "OpenCode",
		Logs:  profile.Logs{Folders: "opencode.db opencode-*.db storage/session", Variable: "OPENCODE_DB"},
		Tools: profile.Tools{MCP: "SERVER_TOOL"},
		Hook: profile.Hook{
			Flag:          "--opencode",
			Script:        script,
			CannotAsk:     true,
			AdvisesLate:   true,
			InstallNote:   "O OpenCode o carrega ao ser aberto de novo.",
			InstallNoteEN: "OpenCode loads it when it next starts.",
			IdleAdvice:    "restart OpenCode",
		},
	}
}

// StandsFor lets a rule use OpenCode's names.
func (Agent) StandsFor(tool, name string) bool { return tools.StandsFor(tool, name) }

// Folder returns the folder of its data.
func (Agent) Folder(home string) string { return xdgFolder("XDG_DATA_HOME", home, ".local", "share") }

// SettingsFiles returns jardim's plugin, which is among its settings and not its data.
func (Agent) SettingsFiles(at profile.Place) []string {
	at.Folder = xdgFolder("XDG_CONFIG_HOME", at.Home, ".config")
	return []string{filepath.Join(at.InProject("."+folderName), "plugins", "jardim.js")}
}

func xdgFolder(variable string, fallback ...string) string {
	if base := os.Getenv(variable); filepath.IsAbs(base) {
		return filepath.Join(base, folderName)
	}
	return filepath.Join(filepath.Join(fallback...), folderName)
}

// Decode reads an event of the plugin's.
func (a Agent) Decode(request *dialect.Request, _ func(string) bool) dialect.Event {
	return a.DecodeWith(tools, request)
}
