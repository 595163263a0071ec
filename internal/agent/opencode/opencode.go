// Package opencode supports OpenCode, versions 1 and 2.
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

var tools = dialect.ToolNames{
	Shells: "bash shell", Writers: "write", Editors: "edit multiedit", Readers: "read",
	Patchers: "apply_patch patch", Helpers: "task subagent",
}

// Agent is OpenCode.
var Agent = agent{Plugin: dialect.Plugin{Common: dialect.Common{Tools: tools}}, Base: profile.Base{Facts: &facts}}

type agent struct {
	dialect.Plugin
	profile.Base
}

var facts = profile.Profile{
	Name:  "opencode",
	Title: "OpenCode",
	Opens: "opencode --prompt",
	Logs:  profile.Logs{Folders: "opencode.db opencode-*.db storage/session", Variable: "OPENCODE_DB"},
	Tools: profile.Tools{MCP: "SERVER_TOOL"},
	Hook: profile.Hook{
		File:          "plugins/jardim.js",
		ProjectFolder: ".opencode",
		Flag:          "--opencode",
		HidesNotices:  true,
		Script:        script,
		CannotAsk:     true,
		AdvisesLate:   true,
		InstallNote:   "O OpenCode o carrega ao ser aberto de novo.",
		InstallNoteEN: "OpenCode loads it when it next starts.",
		IdleAdvice:    "restart OpenCode",
	},
}

// Folder returns OpenCode's data folder.
func (agent) Folder(home string) string { return xdgFolder("XDG_DATA_HOME", home, ".local", "share") }

// SettingsFiles returns the path of jardim's plugin, which is in the config folder and not the data folder.
func (a agent) SettingsFiles(at profile.Place) []string {
	at.Folder = xdgFolder("XDG_CONFIG_HOME", at.Home, ".config")
	return a.Base.SettingsFiles(at)
}

func xdgFolder(variable string, fallback ...string) string {
	if base := os.Getenv(variable); filepath.IsAbs(base) {
		return filepath.Join(base, folderName)
	}
	return filepath.Join(filepath.Join(fallback...), folderName)
}
