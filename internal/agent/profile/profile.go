// Package profile holds the plain facts about an agent, which its package fills
// in. A field left empty means that the agent has no such thing.
package profile

import "jardim/internal/base/text"

// Profile describes an agent. The hook asks for it often, so it holds nothing that must be built.
type Profile struct {
	Title          string // its name as people write it
	FolderVariable string // the environment variable that moves its folder

	Logs    Logs
	Project Project
	Tools   Tools
	Hook    Hook
}

// Logs says where an agent keeps its transcripts, and for how long.
type Logs struct {
	Folders     text.List // inside its own folder
	OffVariable string    // set to 1, it keeps the agent from writing any
	Lags        bool      // a call may reach the hook before its message reaches the transcript
	Retention   Retention
}

// Retention is how long an agent keeps a transcript before deleting it.
type Retention struct {
	Key         string // of its settings file, in days
	DefaultDays int
}

// Project is what an agent keeps in a project, and how it names the one that it works on.
type Project struct {
	Notes     string // the folder of its notes
	Worktrees string // the folder of its worktrees, written with slashes
	Variable  string // the environment variable that gives a hook the project's folder
}

// Tools are the names of an agent's tools, as a hook sees them.
type Tools struct {
	Shells  text.List
	Editors text.List
}

// Hook is what installing and answering an agent's hook depend on.
type Hook struct {
	Flag       string // tells the hook its client, for events that do not show it
	BeforeTool string // the event that comes before a tool call
	OffKey     string // true in a settings file, it switches all hooks off
	// CannotAsk is set if the hook cannot make the client ask the user. The call
	// is then blocked, and this is the key of the message that says why.
	CannotAsk   string
	InstallNote string // what the user must still do after installing
	IdleAdvice  string // what to try if the hook is installed and has never run
}

// HookEntry makes an agent run the hook on one event.
type HookEntry struct {
	Event   string
	Command string
	Timeout int // in the agent's own unit
}

// HookPlace is where one of jardim's hooks stands in a settings file.
type HookPlace struct {
	File, Event  string
	Group, Index int // from 0
}

// Obstacle is why an agent does not run a hook that its settings list.
type Obstacle struct{ Detail, Fix string }

// Runner runs a program, and returns what it printed.
type Runner func(argv ...string) ([]byte, error)
