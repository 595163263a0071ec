// Package copilot is all that jardim knows about GitHub Copilot CLI.
package copilot

import (
	"cmp"
	"os"
	"path/filepath"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/profile"
	"jardim/internal/base/jsonscan"
)

const (
	folderVariable = "COPILOT_HOME"
	sessionsFolder = "session-state"
	hookFlag       = "--copilot"
	beforeTool     = "preToolUse"
)

// The names with capitals are those that it sends to Claude Code's hooks.
var tools = dialect.Toolbox{
	Shells: "bash Bash", PowerShells: "powershell PowerShell",
	Writers: "create Write", Editors: "edit str_replace insert Edit", Readers: "view Read",
	Patchers: "apply_patch", Helpers: "task",
}

// toolOf tells apart the jobs of the older tool that did them all, and a patch that is sent as an edit.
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
type Agent struct {
	dialect.Common
	profile.Plain
}

// Name is the agent's name in commands and in the store.
func (Agent) Name() string { return "copilot" }

// Profile describes the agent.
func (Agent) Profile() profile.Profile {
	return profile.Profile{
		Title:          "Copilot CLI",
		FolderVariable: folderVariable,
		Logs:           profile.Logs{Folders: sessionsFolder, Lags: true},
		Tools:          profile.Tools{MCP: "SERVER-TOOL"},
		Hook: profile.Hook{
			Flag:       hookFlag,
			BeforeTool: beforeTool,
			Layout:     profile.Layout{Flat: true, Versioned: true, TimeoutKey: "timeoutSec", OwnFile: true},
			OffKey:     "disableAllHooks",
			Guard:      profile.IgnoreFaults,
			Borrows:    true,
		},
	}
}

// StandsFor lets a rule use Copilot's names.
func (Agent) StandsFor(tool, name string) bool { return tools.StandsFor(tool, name) }

// Folder returns the agent's own folder.
func (Agent) Folder(home string) string {
	return cmp.Or(os.Getenv(folderVariable), filepath.Join(home, ".copilot"))
}

// SettingsFiles returns a file of jardim's own, among the others that it loads.
func (Agent) SettingsFiles(at profile.Place) []string {
	return []string{filepath.Join(at.InProject(".github"), "hooks", "jardim.json")}
}

// HookEntries gives its timeouts in seconds. A subagent's stop is an agentStop too.
func (Agent) HookEntries(command string) []profile.HookEntry {
	command += " " + hookFlag
	return []profile.HookEntry{
		{Event: beforeTool, Command: command, Timeout: 10},
		{Event: "postToolUse", Command: command, Timeout: 10},
		{Event: "postToolUseFailure", Command: command, Timeout: 10},
		{Event: "sessionStart", Command: command, Timeout: 30},
		{Event: "agentStop", Command: command, Timeout: 600},
		{Event: "sessionEnd", Command: command, Timeout: 2},
	}
}
