// Package agent is the registry of coding agents. Each agent's own code is in a subpackage, which the rest of
// jardim uses only through this package.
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

// Agent is one coding agent. Package agenttest checks an implementation. An agent with logs that are not JSON
// Lines also implements [transcript.DocumentFormat] or [transcript.DatabaseFormat].
type Agent interface {
	Profile() profile.Profile
	// StandsFor reports whether a rule about the tool called name also applies to tool.
	StandsFor(tool, name string) bool

	dialect.Dialect

	transcript.Format
	// SubagentLogs returns the transcripts that a session's subagents wrote beside its own.
	SubagentLogs(path string) []string
	// Unsupported returns the reason if a file of this name is a log that jardim cannot read, or "".
	Unsupported(name string) string

	// Folder returns the agent's own folder, given the user's home. An environment variable may override it.
	Folder(home string) string
	// MemoryFolder returns where the agent keeps its notes about a project, or "". If project is "", it
	// returns the folder that the user has configured for all projects' notes.
	MemoryFolder(folder, project string) string
	// SettingsFiles returns the files that may hold jardim's hook or plugin. jardim installs into the first.
	SettingsFiles(at profile.Place) []string
	// HookEntries returns the settings entries that run command as the hook. An agent with a plugin has none.
	HookEntries(command string) []profile.HookEntry
	// Obstacle looks in the agent's own folder for a setting that stops installed hooks from running.
	Obstacle(folder string, hooks []profile.HookPlace) (obstacle profile.Obstacle, found bool)
}

// Consultant is an agent whose client can run with all tools disabled.
type Consultant interface {
	// Consult returns a command line that answers a question on stdin, with no tools and no saved transcript.
	// Consult may query the client through run, and write to scratch, the folder where the command will run.
	Consult(scratch string, run profile.Runner) ([]string, error)
}

// All returns the agents. The caller must not change the list.
func All() []Agent { return registry }

// Default returns the agent that is assumed when none can be identified.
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

// Titles lists the agents' display names: "A, B or C".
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

// collect calls ask for every agent, and returns the results that are not "".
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
