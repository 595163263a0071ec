// Package codex is all that jardim knows about Codex.
package codex

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/profile"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
)

const (
	folderName     = ".codex"
	folderVariable = "CODEX_HOME"
	hookFlag       = "--codex"
	patchTool      = "apply_patch"
)

// Agent is Codex.
type Agent struct {
	dialect.Common
	profile.Plain
}

// Name is the agent's name in commands and in the store.
func (Agent) Name() string { return "codex" }

// Profile describes the agent.
func (Agent) Profile() profile.Profile {
	return profile.Profile{
		Title:          "Codex",
		FolderVariable: folderVariable,
		Logs:           profile.Logs{Folders: "sessions archived_sessions"},
		Tools:          profile.Tools{Shells: "shell shell_command exec_command local_shell", Editors: patchTool},
		Hook: profile.Hook{
			Flag:          hookFlag,
			BeforeTool:    dialect.PreToolUse,
			CannotAsk:     true, // it treats "ask" as a failed hook, and runs the call
			InstallNote:   "O Codex ignora o gancho até você aprová-lo: abra o codex e aprove-o em /hooks.",
			InstallNoteEN: "Codex skips a hook until you approve it: " + approve + ".",
			IdleAdvice:    "in Codex, approve it in /hooks",

			LoginShell:     true,
			SkipsWorktrees: true,
		},
	}
}

// StandsFor makes a rule about editing or writing a file hold for a patch.
func (Agent) StandsFor(tool, name string) bool {
	return tool == patchTool && text.List("Edit Write MultiEdit").Has(name)
}

// Folder returns the agent's own folder.
func (Agent) Folder(home string) string {
	return cmp.Or(os.Getenv(folderVariable), filepath.Join(home, folderName))
}

// SettingsFiles returns its one file of hooks.
func (Agent) SettingsFiles(at profile.Place) []string {
	return []string{filepath.Join(at.InProject(folderName), "hooks.json")}
}

// HookEntries gives its timeouts in seconds.
func (Agent) HookEntries(command string) []profile.HookEntry {
	command += " " + hookFlag
	return []profile.HookEntry{
		{Event: dialect.PreToolUse, Command: command, Timeout: 10},
		{Event: "SessionEnd", Command: command, Timeout: 1},
		{Event: "SessionStart", Command: command, Timeout: 30},
		{Event: "Stop", Command: command, Timeout: 600},
		{Event: "SubagentStop", Command: command, Timeout: 30},
		{Event: dialect.PostToolUse, Command: command, Timeout: 10},
		{Event: "SubagentStart", Command: command, Timeout: 10},
	}
}

// Sent knows Codex by its name for a turn, and by its patches.
func (Agent) Sent(request *dialect.Request) bool {
	return request.Get("turn_id") != nil || request.Get("tool_name").Is(patchTool)
}

// Decode reads a patch as the files that it touches, though it comes as a command.
func (a Agent) Decode(request *dialect.Request, isShell func(string) bool) dialect.Event {
	event := a.Common.Decode(request, isShell)
	if turn := request.Get("turn_id"); turn != nil {
		event.Turn = turn.Text()
	}
	if event.OwnLog == "" && event.Moment != dialect.Stop {
		event.OwnLog = event.SessionLog // in a subagent's calls, the log that is named is its own
	}
	if call := event.Call; call.Tool == patchTool {
		input := a.ToolInput(request)
		patch := cmp.Or(input.Get("command").Text(), input.Get("input").Text(), string(input))
		event.Call = dialect.Call{ID: call.ID, Tool: call.Tool, Outcome: call.Outcome}
		event.Call.Paths = shell.PatchPaths(patch)
		event.Call.Files = shell.PatchContents(patch)
	}
	if event.Call.Command != "" && event.Call.Outcome == record.Worked {
		event.Call.Outcome = record.Unknown // a command that failed sends the same event
	}
	return event
}

// Unsupported knows the logs that came before JSON Lines.
func (Agent) Unsupported(name string) string {
	if strings.HasPrefix(name, "rollout-") && strings.HasSuffix(name, ".json") {
		return "Codex's first logs, one JSON document each, are not read"
	}
	return ""
}
