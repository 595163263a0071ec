// Package gemini supports Gemini CLI.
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
	// homeVariable overrides the user's home, not the .gemini folder itself.
	homeVariable = "GEMINI_CLI_HOME"
	shellTool    = "run_shell_command"
)

var tools = dialect.ToolNames{
	Shells: shellTool, Writers: "write_file", Editors: "replace", Readers: "read_file",
	Helpers: "invoke_agent delegate_to_agent generalist",
}

// toolsIn returns the tools of a session that runs in cwd. On Windows, the shell tool runs PowerShell.
func toolsIn(cwd string) dialect.ToolNames {
	local := tools
	if strings.Index(cwd, ":") == 1 {
		local.Shells, local.PowerShells = "", shellTool
	}
	return local
}

// Agent is Gemini CLI.
var Agent = agent{Common: dialect.Common{Tools: tools}, Base: profile.Base{Facts: &facts}}

type agent struct {
	dialect.Common
	profile.Base
}

var facts = profile.Profile{
	Name:           "gemini",
	Title:          "Gemini CLI",
	Opens:          "gemini -i",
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
		File:          "settings.json",
		ProjectFolder: folderName,
		Flag:          "--gemini",
		BeforeTool:    beforeTool,
		Layout:        profile.Layout{Comments: true},
		OnKey:         "hooksConfig.enabled",
		Guard:         profile.IgnoreFaults,
		CannotAsk:     true, // with no terminal, asking ends the whole run
		AdvisesLate:   true,

		Entries: []profile.HookEntry{ // timeouts in milliseconds
			{Event: beforeTool, Timeout: 10_000},
			{Event: afterTool, Timeout: 10_000},
			{Event: "SessionStart", Timeout: 30_000},
			{Event: afterAgent, Timeout: 600_000},
			{Event: "SessionEnd", Timeout: 2000},
			{Event: preCompress, Timeout: 10_000},
		},
	},
}

// Folder returns the agent's own folder.
func (agent) Folder(home string) string {
	return filepath.Join(cmp.Or(os.Getenv(homeVariable), home), folderName)
}

// SubagentLogs returns the logs in the folder named after the session's id. The session's file name ends with
// the start of that id.
func (agent) SubagentLogs(path string) (files []string) {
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
