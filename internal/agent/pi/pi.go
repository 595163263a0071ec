// Package pi supports the pi coding agent.
package pi

import (
	_ "embed"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/profile"
)

//go:embed extension.js
var extension string

var tools = dialect.ToolNames{
	Shells: "bash", PowerShells: "powershell", Writers: "write", Editors: "edit", Readers: "read",
	Helpers: "subagent",
}

// Agent is pi.
var Agent = agent{Plugin: dialect.Plugin{Common: dialect.Common{Tools: tools}}, Base: profile.Base{Facts: &facts}}

type agent struct {
	dialect.Plugin
	profile.Base
}

var facts = profile.Profile{
	Name:           "pi",
	Title:          "pi",
	Opens:          "pi",
	Folder:         ".pi/agent",
	FolderVariable: "PI_CODING_AGENT_DIR",
	Logs: profile.Logs{
		Folders: "sessions", Variable: "PI_CODING_AGENT_SESSION_DIR", Setting: "sessionDir", Lags: true,
	},
	Hook: profile.Hook{
		File:          "extensions/jardim.ts",
		ProjectFolder: ".pi",
		Flag:          "--pi",
		Script:        extension,
		CannotAsk:     true,
		AdvisesLate:   true,
		IdleAdvice:    "in pi, run /reload",
	},
}
