// Package claude is all that jardim knows about Claude Code.
package claude

import (
	"cmp"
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
	folderVariable = "CLAUDE_CONFIG_DIR"
	subagentPrefix = "agent-"
)

// Agent is Claude Code.
type Agent struct {
	dialect.Common
	profile.Plain
}

// Name is the agent's name in commands and in the store.
func (Agent) Name() string { return "claude" }

// Profile describes the agent.
func (Agent) Profile() profile.Profile {
	return profile.Profile{
		Title:          "Claude Code",
		FolderVariable: folderVariable,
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
			// Those in lower case come from other clients that run its hooks.
			Shells:  "Bash PowerShell Monitor bash powershell run_shell_command",
			Editors: "Write Edit MultiEdit NotebookEdit",
		},
		Hook: profile.Hook{
			BeforeTool:   dialect.PreToolUse,
			OffKey:       "disableAllHooks",
			ProjectGuard: profile.KeepBlocks, // another client runs a project's entries, and blocks over any fault
		},
	}
}

// StandsFor makes a rule about Edit hold for MultiEdit.
func (Agent) StandsFor(tool, name string) bool { return tool == "MultiEdit" && name == "Edit" }

// Folder returns the agent's own folder.
func (Agent) Folder(home string) string {
	return cmp.Or(os.Getenv(folderVariable), filepath.Join(home, folderName))
}

// MemoryFolder is beside the project's transcripts, whose folder is its path with a dash for each other sign. The
// user's settings may name one for all projects. A project's own may be a stranger's, and are not asked.
func (Agent) MemoryFolder(folder, project string) string {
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

// SettingsFiles puts a project's local file first: its shared one would carry this machine's path to everyone.
func (Agent) SettingsFiles(at profile.Place) []string {
	shared := filepath.Join(at.InProject(folderName), "settings.json")
	if at.Project == "" {
		return []string{shared}
	}
	return []string{filepath.Join(at.InProject(folderName), "settings.local.json"), shared}
}

// HookEntries gives its timeouts in seconds.
func (Agent) HookEntries(command string) []profile.HookEntry {
	return []profile.HookEntry{
		{Event: dialect.PreToolUse, Command: command, Timeout: 10},
		{Event: "SessionEnd", Command: command, Timeout: 2},
		{Event: "SessionStart", Command: command, Timeout: 30},
		{Event: "Stop", Command: command, Timeout: 600},
		{Event: "SubagentStop", Command: command, Timeout: 30},
		{Event: dialect.PostToolUse, Command: command, Timeout: 10},
		{Event: dialect.PostToolUseFailure, Command: command, Timeout: 10},
		{Event: "SubagentStart", Command: command, Timeout: 10},
	}
}

// Decode also finds a subagent's transcript, which an event names only when the subagent stops.
func (a Agent) Decode(request *dialect.Request, isShell func(string) bool) dialect.Event {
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
func (Agent) SubagentLogs(path string) (files []string) {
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
func (a Agent) Consult(string, profile.Runner) ([]string, error) {
	return []string{
		a.Name(), "-p", "--tools", "", "--safe-mode", "--strict-mcp-config", "--disable-slash-commands",
		"--no-session-persistence",
	}, nil
}
