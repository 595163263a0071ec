// Package copilot supports GitHub Copilot CLI.
package copilot

import (
	"jardim/internal/agent/dialect"
	"jardim/internal/agent/profile"
	"jardim/internal/base/jsonscan"
)

const (
	sessionsFolder = "session-state"
	beforeTool     = "preToolUse"
)

// Copilot uses the capitalised names when it calls Claude Code's hooks.
var tools = dialect.ToolNames{
	Shells: "bash Bash", PowerShells: "powershell PowerShell",
	Writers: "create Write", Editors: "edit str_replace insert Edit", Readers: "view Read",
	Patchers: "apply_patch", Helpers: "task",
}

// toolOf returns the tool that a call amounts to. The old str_replace_editor names it in its input, and an
// Edit whose input is a string is a patch.
func toolOf(name string, input jsonscan.Value) string {
	switch {
	case name == "str_replace_editor":
		return input.Get("command").Text()
	case name == dialect.Edit && input.IsString():
		return dialect.Patch
	}
	return name
}

// Agent is Copilot CLI.
var Agent = agent{Common: dialect.Common{Tools: tools}, Base: profile.Base{Facts: &facts}}

type agent struct {
	dialect.Common
	profile.Base
}

var facts = profile.Profile{
	Name:           "copilot",
	Title:          "Copilot CLI",
	Opens:          "copilot -i",
	Folder:         ".copilot",
	FolderVariable: "COPILOT_HOME",
	Logs:           profile.Logs{Folders: sessionsFolder, Lags: true},
	Tools:          profile.Tools{MCP: "SERVER-TOOL"},
	Hook: profile.Hook{
		File:          "hooks/jardim.json",
		ProjectFolder: ".github",
		Flag:          "--copilot",
		HidesNotices:  true,
		BeforeTool:    beforeTool,
		Layout:        profile.Layout{Flat: true, Versioned: true, TimeoutKey: "timeoutSec", OwnFile: true},
		OffKey:        "disableAllHooks",
		Guard:         profile.IgnoreFaults,
		Borrows:       true,

		Entries: []profile.HookEntry{ // timeouts in seconds
			{Event: beforeTool, Timeout: 10},
			{Event: "postToolUse", Timeout: 10},
			{Event: "postToolUseFailure", Timeout: 10},
			{Event: "sessionStart", Timeout: 30},
			{Event: "agentStop", Timeout: 600}, // also sent when a subagent stops
			{Event: "sessionEnd", Timeout: 2},
		},
	},
}
