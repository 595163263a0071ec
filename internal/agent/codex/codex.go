// Package codex supports Codex.
package codex

import (
	"cmp"
	"strings"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/profile"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
)

const patchTool = "apply_patch"

// Agent is Codex.
var Agent = agent{Base: profile.Base{Facts: &facts}}

type agent struct {
	dialect.Common
	profile.Base
}

var facts = profile.Profile{
	Name:           "codex",
	Title:          "Codex",
	Opens:          "codex",
	Folder:         ".codex",
	FolderVariable: "CODEX_HOME",
	Logs:           profile.Logs{Folders: "sessions archived_sessions"},
	Tools:          profile.Tools{Shells: "shell shell_command exec_command local_shell", Editors: patchTool},
	Hook: profile.Hook{
		File:          "hooks.json",
		ProjectFolder: ".codex",
		Flag:          "--codex",
		BeforeTool:    dialect.PreToolUse,
		CannotAsk:     true, // Codex treats "ask" as a failed hook, and runs the call
		CannotRewrite: true,
		InstallNote:   "O Codex ignora o gancho até você aprová-lo: abra o codex e aprove-o em /hooks.",
		InstallNoteEN: "Codex skips a hook until you approve it: " + approve + ".",
		IdleAdvice:    "in Codex, approve it in /hooks",

		LoginShell:     true,
		SkipsWorktrees: true,

		Entries: []profile.HookEntry{ // timeouts in seconds
			{Event: dialect.PreToolUse, Timeout: 10},
			{Event: "SessionEnd", Timeout: 1},
			{Event: "SessionStart", Timeout: 30},
			{Event: "Stop", Timeout: 600},
			{Event: "SubagentStop", Timeout: 30},
			{Event: dialect.PostToolUse, Timeout: 10},
			{Event: "SubagentStart", Timeout: 10},
		},
	},
}

// StandsFor makes a rule about editing or writing a file apply to a patch.
func (agent) StandsFor(tool, name string) bool {
	return tool == patchTool && text.List("Edit Write MultiEdit").Has(name)
}

// Recognises looks for Codex's turn_id field, or its patch tool.
func (agent) Recognises(request *dialect.Request) bool {
	return request.Get("turn_id") != nil || request.Get("tool_name").Is(patchTool)
}

// Decode reads a request. A patch arrives as a command, and is turned into the files that it changes.
func (a agent) Decode(request *dialect.Request, isShell func(string) bool) dialect.Event {
	event := a.Common.Decode(request, isShell)
	if turn := request.Get("turn_id"); turn != nil {
		event.Turn = turn.Text()
	}
	if event.OwnLog == "" && event.Moment != dialect.Stop {
		event.OwnLog = event.SessionLog // for a subagent's call, transcript_path is the subagent's log
	}
	if call := event.Call; call.Tool == patchTool {
		input := request.ToolInput()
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

// Unsupported reports Codex's old logs, which are not JSON Lines.
func (agent) Unsupported(name string) string {
	if strings.HasPrefix(name, "rollout-") && strings.HasSuffix(name, ".json") {
		return "Codex's first logs, one JSON document each, are not read"
	}
	return ""
}
