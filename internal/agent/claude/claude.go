// Package claude supports Claude Code.
package claude

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/profile"
	"jardim/internal/agent/transcript"
)

const (
	folderName     = ".claude"
	subagentPrefix = "agent-"
)

// Agent is Claude Code.
var Agent = agent{Base: profile.Base{Facts: &facts}}

type agent struct {
	dialect.Common
	profile.Base
}

var facts = profile.Profile{
	Name:           "claude",
	Title:          "Claude Code",
	Opens:          "claude",
	Folder:         folderName,
	FolderVariable: "CLAUDE_CONFIG_DIR",
	Logs: profile.Logs{
		Folders:     "projects",
		OffVariable: "CLAUDE_CODE_SKIP_PROMPT_HISTORY",
		Lags:        true,
		Retention:   profile.Retention{Key: "cleanupPeriodDays", DefaultDays: 30},
	},
	Project: profile.Project{
		Notes:     folderName,
		Worktrees: folderName + "/worktrees",
		Variable:  "CLAUDE_PROJECT_DIR",
	},
	Tools: profile.Tools{
		// The lower-case names come from other clients that run Claude Code's hooks.
		Shells:  "Bash PowerShell Monitor bash powershell run_shell_command",
		Editors: "Write Edit MultiEdit NotebookEdit",
	},
	Hook: profile.Hook{
		File:          "settings.json",
		ProjectFolder: folderName,
		BeforeTool:    dialect.PreToolUse,
		OffKey:        "disableAllHooks",
		ProjectGuard:  profile.KeepBlocks, // another client runs these entries too, and blocks on any error

		Entries: []profile.HookEntry{ // timeouts in seconds
			{Event: dialect.PreToolUse, Timeout: 10},
			{Event: "SessionEnd", Timeout: 2},
			{Event: "SessionStart", Timeout: 30},
			{Event: "Stop", Timeout: 600},
			{Event: "SubagentStop", Timeout: 30},
			{Event: dialect.PostToolUse, Timeout: 10},
			{Event: dialect.PostToolUseFailure, Timeout: 10},
			{Event: "SubagentStart", Timeout: 10},
		},
	},
}

// StandsFor makes a rule about Edit apply to MultiEdit.
func (agent) StandsFor(tool, name string) bool { return tool == "MultiEdit" && name == "Edit" }

// MemoryFolder is next to the project's transcripts, in a folder named after the project's path with dashes
// for everything but letters and digits. The user's settings may name one folder for all projects. A
// project's own settings are untrusted, so they are not read.
func (agent) MemoryFolder(folder, project string) string {
	if project == "" {
		return profile.PathIn(filepath.Join(folder, "settings.json"), "autoMemoryDirectory")
	}
	name := strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '-'
	}, project)
	return filepath.Join(folder, "projects", name, "memory")
}

// SettingsFiles puts a project's local file first, because its shared file would give everyone this machine's path.
func (a agent) SettingsFiles(at profile.Place) []string {
	shared := a.Base.SettingsFiles(at)
	if at.Project == "" {
		return shared
	}
	return append([]string{filepath.Join(at.Project, folderName, "settings.local.json")}, shared...)
}

// Decode also finds a subagent's transcript, which an event names only when the subagent stops.
func (a agent) Decode(request *dialect.Request, isShell func(string) bool) dialect.Event {
	event := a.Common.Decode(request, isShell)
	if event.OwnLog == "" && event.SessionLog != "" {
		event.OwnLog = subagentLog(event.SessionLog, event.SubagentID)
	}
	return event
}

func subagentLog(sessionLog, subagentID string) string {
	name := subagentPrefix + filepath.Base(subagentID) + ".jsonl"
	if filepath.Base(sessionLog) == name {
		return sessionLog
	}
	return filepath.Join(subagentFolder(sessionLog), name)
}

func subagentFolder(sessionLog string) string {
	return filepath.Join(strings.TrimSuffix(sessionLog, ".jsonl"), "subagents")
}

// SubagentLogs returns the transcripts in the folder that is named after the session's.
func (agent) SubagentLogs(path string) (files []string) {
	folder := subagentFolder(path)
	// Most sessions have no such folder, and what cannot be listed is left out.
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && strings.HasPrefix(entry.Name(), subagentPrefix) && transcript.IsLog(name) {
			files = append(files, filepath.Join(folder, name))
		}
		return nil
	})
	return files
}

// Consult turns off the built-in tools, and the user's hooks, skills and MCP servers.
func (a agent) Consult(string, profile.Runner) ([]string, error) {
	return []string{
		a.Name(), "-p", "--tools", "", "--safe-mode", "--strict-mcp-config", "--disable-slash-commands",
		"--no-session-persistence",
	}, nil
}
