// Package profile holds the plain facts about an agent, which its package fills
// in. A field left empty means that the agent has no such thing.
package profile

import "jardim/internal/base/text"

// Profile describes an agent. The hook asks for it often, so it holds nothing that must be built.
type Profile struct {
	Name           string // in commands and in the store
	Title          string // as people write it
	Folder         string // the agent's own folder, relative to the user's home
	FolderVariable string // the environment variable that moves its folder

	Logs    Logs
	Project Project
	Tools   Tools
	Hook    Hook
}

// Logs says where an agent keeps its transcripts, and for how long.
type Logs struct {
	Folders     text.List // inside its own folder, written with slashes; one may be a database, or a glob of some
	Setting     string    // the key of its settings.json that names one more
	Variable    string    // the environment variable that names one more
	OffVariable string    // set to 1, it keeps the agent from writing any
	Lags        bool      // a call may reach the hook before its message reaches the transcript
	NoResults   bool      // they never say how a call ended
	Retention   Retention
}

// Retention is how long an agent keeps a transcript before deleting it. A key has dots between its levels.
type Retention struct {
	Key         string // of its settings file
	Unit        string // what follows a number of days there
	OnKey       string // false there, nothing is deleted
	DefaultDays int
}

// Project is what an agent keeps in a project, and how it names the one that it works on.
type Project struct {
	Notes     string // the folder of its notes
	Worktrees string // the folder of its worktrees, written with slashes
	Variable  string // the environment variable that gives a hook the project's folder
}

// Tools are the names of an agent's tools that reach the rules as they are.
type Tools struct {
	Shells  text.List
	Editors text.List
	MCP     string // how it spells mcp__SERVER__TOOL, if otherwise
}

// Hook is what installing and answering an agent's hook depend on.
type Hook struct {
	Flag string // tells the hook its client, for events that do not show it

	// File is where the hook is installed, relative to the agent's own folder or to a project's ProjectFolder.
	File, ProjectFolder string

	// Script, for a client with no command hooks, is the plugin that runs jardim's. It follows plugin.Prelude.
	Script string
	// The others list the hook in a JSON file.
	Layout     Layout
	Entries    []HookEntry // without their commands
	BeforeTool string      // the event that comes before a tool call
	OffKey     string      // true in a settings file, it switches all hooks off
	OnKey      string      // false there, it does the same
	// Guard goes around the command, and ProjectGuard takes its place in a project's settings.
	Guard, ProjectGuard Guard
	LoginShell          bool // it runs the command in the user's own shell, which may be PowerShell
	SkipsWorktrees      bool // a project's settings do not hold in its worktrees

	Borrows        bool // it may run the default agent's entries as well as its own
	CannotAsk      bool // the hook cannot make it ask the user, so such a call is blocked
	AdvisesLate    bool // advice about a call reaches the model only if it is given after the call
	SendsWholeFile bool // it sends an edit as a Write of the whole file

	InstallNote, InstallNoteEN string // what the user must still do after installing
	IdleAdvice                 string // what to try if the hook is installed and has never run
}

// WorktreesFlag marks a user's entry that stands in for the projects' entries, and only in their worktrees.
const WorktreesFlag = "--worktrees"

// Layout is how a file of hooks differs from {"hooks": {EVENT: [{"hooks": [ENTRY]}]}}.
type Layout struct {
	Flat       bool   // an event lists its entries itself
	Versioned  bool   // it needs "version": 1
	Comments   bool   // it may have some
	OwnFile    bool   // it is jardim's, and goes when it is empty
	TimeoutKey string // if not "timeout"
}

// Guard says what a missing or crashed hook must look like to a client that would block every call over it.
type Guard int

// The guards.
const (
	IgnoreFaults       Guard = iota + 1 // exit code 0, always
	KeepBlocks                          // exit code 0, or the 2 of a block
	IgnoreFaultsInText                  // IgnoreFaults, for a client that writes the event into the command line
)

// HookEntry makes an agent run the hook on one event.
type HookEntry struct {
	Event   string
	Command string
	Timeout int // in the agent's own unit
}

// Place says whose settings are wanted: a project's or, if Project is "", the user's.
type Place struct {
	Home    string
	Folder  string // the agent's own folder
	Project string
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
