// Package cursor is all that jardim knows about Cursor. Its hook follows the documentation, and was never run.
package cursor

import (
	"path/filepath"
	"slices"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/profile"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
)

const (
	folderName = ".cursor"
	hookFlag   = "--cursor"
)

// Bash and Edit are for its calls to Claude Code's hooks.
var tools = dialect.Toolbox{
	Shells: "Shell Bash run_terminal_cmd", Writers: "Write", Editors: "StrReplace Edit MultiStrReplace EditNotebook",
	Readers: "Read ReadFile", Patchers: "ApplyPatch", Deleters: "Delete", Helpers: "Task Subagent",
}

// Agent is Cursor.
type Agent struct {
	dialect.Common
	profile.Plain
}

// Name is the agent's name in commands and in the store.
func (Agent) Name() string { return "cursor" }

// Profile describes the agent.
func (Agent) Profile() profile.Profile {
	return profile.Profile{
		Title: "Cursor",
		Logs:  profile.Logs{Folders: "projects", NoResults: true},
		Tools: profile.Tools{MCP: "MCP:TOOL"},
		Hook: profile.Hook{
			Flag:        hookFlag,
			BeforeTool:  beforeTool,
			Layout:      profile.Layout{Flat: true, Versioned: true, Comments: true},
			Guard:       profile.IgnoreFaultsInText,
			Borrows:     true,
			CannotAsk:   true, // it does not enforce "ask" before a tool
			AdvisesLate: true,

			SendsWholeFile: true,
		},
	}
}

// StandsFor lets a rule use Cursor's names.
func (Agent) StandsFor(tool, name string) bool { return tools.StandsFor(tool, name) }

// Folder returns the agent's own folder.
func (Agent) Folder(home string) string { return filepath.Join(home, folderName) }

// SettingsFiles returns its one file of hooks.
func (Agent) SettingsFiles(at profile.Place) []string {
	return []string{filepath.Join(at.InProject(folderName), "hooks.json")}
}

// HookEntries gives its timeouts in seconds.
func (Agent) HookEntries(command string) []profile.HookEntry {
	command += " " + hookFlag
	return []profile.HookEntry{
		{Event: beforeTool, Command: command, Timeout: 10},
		{Event: "postToolUse", Command: command, Timeout: 10},
		{Event: "postToolUseFailure", Command: command, Timeout: 10},
		{Event: "sessionStart", Command: command, Timeout: 30},
		{Event: "stop", Command: command, Timeout: 600},
		{Event: "sessionEnd", Command: command, Timeout: 2},
	}
}

// SubagentLogs returns those in the folder beside a log that has a folder to itself.
func (Agent) SubagentLogs(path string) []string {
	if filepath.Base(filepath.Dir(path)) != idOf(path) {
		return nil
	}
	files := fsx.Entries(filepath.Join(filepath.Dir(path), subagentsFolder))
	return slices.DeleteFunc(files, func(file string) bool { return !transcript.IsLog(file) })
}
