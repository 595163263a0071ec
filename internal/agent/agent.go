// Package agent is the registry of coding agents. All that is particular to one
// lives in its own package, and the rest of jardim asks here.
package agent

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/text"
	"jardim/internal/model/source"
)

// Names lists the agents as commands and the store name them.
func Names() []string { return []string{transcript.Claude, transcript.Codex} }

// Titles names the agents as people do: "A or B".
func Titles() string { return "Claude Code or Codex" }

// Read adds the rest of a transcript to a session; r must stand at its cursor.
func Read(session *transcript.Session, r io.Reader) error { return session.Read(r) }

// Sniff reads only the head of a file. Agent is "" if it is no transcript.
func Sniff(r io.Reader) (source.Meta, error) { return transcript.Sniff(r) }

// IsLog reports whether a file's name may be a transcript's.
func IsLog(name string) bool {
	name = strings.TrimSuffix(strings.ToLower(name), ".zst")
	return strings.HasSuffix(name, ".jsonl") || strings.HasSuffix(name, ".ndjson")
}

// Unsupported says why a file in an agent's folder is a log that is not read, or returns "".
func Unsupported(name string) string {
	if strings.HasPrefix(name, "rollout-") && strings.HasSuffix(name, ".json") {
		return "Codex's first logs, one JSON document each, are not read"
	}
	return ""
}

// SubagentLogs returns the transcripts that a session's subagents wrote beside its own.
func SubagentLogs(path string) (files []string) {
	helpers := filepath.Join(strings.TrimSuffix(path, ".jsonl"), "subagents")
	_ = fs.WalkDir(os.DirFS(helpers), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && strings.HasPrefix(entry.Name(), "agent-") && IsLog(name) {
			files = append(files, filepath.Join(helpers, name))
		}
		return nil
	})
	return files
}

// KeepsNotesIn reports whether an agent keeps a project's notes in a folder of this name.
func KeepsNotesIn(folder string) bool { return folder == ".claude" }

// IsShell reports whether an agent runs commands with this tool.
func IsShell(tool string) bool {
	return text.List("Bash PowerShell Monitor bash powershell shell shell_command exec_command local_shell run_shell_command").Has(tool)
}

// StandsFor reports whether a tool does the work of the one that a rule names.
func StandsFor(tool, name string) bool {
	return name == "Bash" && IsShell(tool) || name == "Edit" && tool == "MultiEdit" || tool == "apply_patch" && text.List("Edit Write MultiEdit").Has(name)
}

// Variables lists the environment variables that move the agents' folders.
func Variables() []string { return []string{"CLAUDE_CONFIG_DIR", "CODEX_HOME"} }
