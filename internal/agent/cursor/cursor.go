// Package cursor supports Cursor. The hook follows Cursor's documentation, and is untested with the real client.
package cursor

import (
	"path/filepath"
	"slices"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/profile"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
)

// Cursor uses the names Bash and Edit when it calls Claude Code's hooks.
var tools = dialect.ToolNames{
	Shells: "Shell Bash run_terminal_cmd", Writers: "Write", Editors: "StrReplace Edit MultiStrReplace EditNotebook",
	Readers: "Read ReadFile", Patchers: "ApplyPatch", Deleters: "Delete", Helpers: "Task Subagent",
}

// Agent is Cursor.
var Agent = agent{Common: dialect.Common{Tools: tools}, Base: profile.Base{Facts: &facts}}

type agent struct {
	dialect.Common
	profile.Base
}

var facts = profile.Profile{
	Name:   "cursor",
	Title:  "Cursor",
	Opens:  "cursor-agent",
	Folder: ".cursor",
	Logs:   profile.Logs{Folders: "projects", NoResults: true},
	Tools:  profile.Tools{MCP: "MCP:TOOL"},
	Hook: profile.Hook{
		File:          "hooks.json",
		ProjectFolder: ".cursor",
		Flag:          "--cursor",
		HidesNotices:  true,
		BeforeTool:    beforeTool,
		Layout:        profile.Layout{Flat: true, Versioned: true, Comments: true},
		Guard:         profile.IgnoreFaultsInText,
		Borrows:       true,
		CannotAsk:     true, // Cursor does not enforce "ask" before a tool
		AdvisesLate:   true,

		SendsWholeFile: true,

		Entries: []profile.HookEntry{ // timeouts in seconds
			{Event: beforeTool, Timeout: 10},
			{Event: "postToolUse", Timeout: 10},
			{Event: "postToolUseFailure", Timeout: 10},
			{Event: "sessionStart", Timeout: 30},
			{Event: "stop", Timeout: 600},
			{Event: "sessionEnd", Timeout: 2},
		},
	},
}

// SubagentLogs returns the logs in the subagents folder next to a log. Only a log in a folder of its own has any.
func (agent) SubagentLogs(path string) []string {
	if filepath.Base(filepath.Dir(path)) != idOf(path) {
		return nil
	}
	files := fsx.Entries(filepath.Join(filepath.Dir(path), subagentsFolder))
	return slices.DeleteFunc(files, func(file string) bool { return !transcript.IsLog(file) })
}
