// Package agent is the registry of coding agents. All that is particular to one
// lives in its own package, and the rest of jardim asks here.
package agent

import (
	"jardim/internal/agent/copilot"
	"jardim/internal/agent/cursor"
	"jardim/internal/agent/gemini"
	"jardim/internal/agent/opencode"
	"jardim/internal/agent/pi"

	"slices"
	"strings"

	"jardim/internal/agent/claude"
	"jardim/internal/agent/codex"
	"jardim/internal/agent/dialect"
	"jardim/internal/agent/profile"
	"jardim/internal/agent/transcript"
)

// registry is the one list of agents. The first is the default.
var registry = []Agent{
	claude.Agent,
	codex.Agent,
	copilot.Agent,
	pi.Agent,
	gemini.Agent,
	opencode.Agent,
	cursor.Agent,
}

// Agent is all that jardim knows of one coding agent. Package agenttest checks it.
type Agent interface {
	Profile() profile.Profile
	// StandsFor reports whether one of its tools does the work of another that a rule names.
	StandsFor(tool, name string) bool

	dialect.Dialect

	transcript.Format
	// SubagentLogs returns the transcripts that a session's subagents wrote beside its own.
	SubagentLogs(path string) []string
	// Unsupported says why a file of this name is a log that is not read, or returns "".
	Unsupported(name string) string

	// Folder returns the agent's own folder, given the user's. The environment may move it.
	Folder(home string) string
	// MemoryFolder returns where, in its own folder, it keeps its notes about a project, or "". With
	// no project, it returns the folder that the user has moved all of them to.
	MemoryFolder(folder, project string) string
	// SettingsFiles returns where it reads hooks, or jardim's plugin. The first is the one to write.
	SettingsFiles(at profile.Place) []string
	// HookEntries returns the entries that run the hook, whose command line is given. A plugin has none.
	HookEntries(command string) []profile.HookEntry
	// Obstacle looks in its own folder for what keeps it from running hooks that are installed.
	Obstacle(folder string, hooks []profile.HookPlace) (obstacle profile.Obstacle, found bool)
}

// Consultant is an agent whose client can be kept from using any tool.
type Consultant interface {
	// Consult returns the arguments with which its client answers a question on stdin, with no tools, and keeps
	// no transcript. It may ask the client about itself, and write in the scratch folder where that will run.
	Consult(scratch string, run profile.Runner) ([]string, error)
}

// All returns the agents. The caller must not change the list.
func All() []Agent { return registry }

// Default is the agent that is assumed when nothing shows which it is.
func Default() Agent { return registry[0] }

// Named returns the agent of this name, or else the default and false.
func Named(name string) (Agent, bool) {
	for _, a := range registry {
		if a.Name() == name {
			return a, true
		}
	}
	return Default(), false
}

// Names lists the agents as commands and the store name them.
func Names() []string { return collect(Agent.Name) }

// Consultants lists the names of the agents that are a Consultant.
func Consultants() []string {
	return collect(func(a Agent) string {
		if _, can := a.(Consultant); can {
			return a.Name()
		}
		return ""
	})
}

// Titles names the agents as people do: "A, B or C".
func Titles() string {
	titles := collect(func(a Agent) string { return a.Profile().Title })
	return strings.Join(titles[:len(titles)-1], ", ") + " or " + titles[len(titles)-1]
}

// Variables lists the environment variables that move the agents' folders or their logs.
func Variables() []string {
	return append(
		collect(func(a Agent) string { return a.Profile().FolderVariable }),
		collect(func(a Agent) string { return a.Profile().Logs.Variable })...,
	)
}

// ProjectVariables lists the environment variables in which agents give a hook the project's folder.
func ProjectVariables() []string {
	return collect(func(a Agent) string { return a.Profile().Project.Variable })
}

// WorktreeFolders lists where agents keep worktrees inside a project, written with slashes.
func WorktreeFolders() []string {
	return collect(func(a Agent) string { return a.Profile().Project.Worktrees })
}

// KeepsNotesIn reports whether an agent keeps a project's notes in a folder of this name.
func KeepsNotesIn(folder string) bool {
	return folder != "" && anyAgent(func(a Agent) bool { return a.Profile().Project.Notes == folder })
}

// collect asks every agent, and keeps the answers that are not "".
func collect(ask func(Agent) string) []string {
	var answers []string
	for _, a := range registry {
		if answer := ask(a); answer != "" {
			answers = append(answers, answer)
		}
	}
	return answers
}

func anyAgent(holds func(Agent) bool) bool { return slices.ContainsFunc(registry, holds) }
