// Package gemini is all that jardim knows about Gemini CLI.
package gemini

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/profile"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
)

const (
	folderName = ".gemini"
	// homeVariable replaces the user's home, not the folder in it.
	homeVariable = "GEMINI_CLI_HOME"
	hookFlag     = "--gemini"
	shellTool    = "run_shell_command"
)

// toolsIn knows that its one shell tool runs PowerShell on Windows.
func toolsIn(cwd string) dialect.Toolbox {
	tools := dialect.Toolbox{
		Shells: shellTool, Writers: "write_file", Editors: "replace", Readers: "read_file",
		Helpers: "invoke_agent delegate_to_agent generalist",
	}
	if strings.Index(cwd, ":") == 1 {
		tools.Shells, tools.PowerShells = "", shellTool
	}
	return tools
}

// Agent is Gemini CLI.
type Agent struct {
	dialect.Common
	profile.Plain
}

// Name is the agent's name in commands and in the store.
func (Agent) Name() string { return "gemini" }

// Profile describes the agent.
func (Agent) Profile() profile.Profile {
	return profile.Profile{
		Title:          "Gemini CLI",
		FolderVariable: homeVariable,
		Logs: profile.Logs{
			Folders: "tmp",
			Retention: profile.Retention{
				Key: "general.sessionRetention.maxAge", Unit: "d", DefaultDays: 30,
				OnKey: "general.sessionRetention.enabled",
			},
		},
		Tools: profile.Tools{MCP: "mcp_SERVER_TOOL"},
		Hook: profile.Hook{
			Flag:        hookFlag,
			BeforeTool:  beforeTool,
			Layout:      profile.Layout{Comments: true},
			OnKey:       "hooksConfig.enabled",
			Guard:       profile.IgnoreFaults,
			CannotAsk:   true, // with no terminal, asking ends the whole run
			AdvisesLate: true,
		},
	}
}

// StandsFor lets a rule use Gemini's names.
func (Agent) StandsFor(tool, name string) bool { return toolsIn("").StandsFor(tool, name) }

// Folder returns the agent's own folder.
func (Agent) Folder(home string) string {
	return filepath.Join(cmp.Or(os.Getenv(homeVariable), home), folderName)
}

// SettingsFiles returns its one file of settings.
func (Agent) SettingsFiles(at profile.Place) []string {
	return []string{filepath.Join(at.InProject(folderName), "settings.json")}
}

// HookEntries gives its timeouts in milliseconds.
func (Agent) HookEntries(command string) []profile.HookEntry {
	command += " " + hookFlag
	return []profile.HookEntry{
		{Event: beforeTool, Command: command, Timeout: 10_000},
		{Event: afterTool, Command: command, Timeout: 10_000},
		{Event: "SessionStart", Command: command, Timeout: 30_000},
		{Event: afterAgent, Command: command, Timeout: 600_000},
		{Event: "SessionEnd", Command: command, Timeout: 2000},
		{Event: preCompress, Command: command, Timeout: 10_000},
	}
}

// SubagentLogs returns those in the folder that is named after the session, whose id starts as its file's name ends.
func (Agent) SubagentLogs(path string) (files []string) {
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if !strings.HasPrefix(name, documentPrefix) {
		return nil
	}
	shortID := name[strings.LastIndexByte(name, '-')+1:]
	for _, folder := range fsx.Entries(filepath.Dir(path)) {
		if shortID == "" || !strings.HasPrefix(filepath.Base(folder), shortID) {
			continue
		}
		for _, file := range fsx.Entries(folder) {
			if transcript.IsLog(file) || filepath.Ext(file) == ".json" {
				files = append(files, file)
			}
		}
	}
	return files
}
