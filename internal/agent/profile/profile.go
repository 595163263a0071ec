// Package profile describes an agent as data, which the agent's package fills in. An empty field means that
// the agent lacks that feature.
package profile

import "jardim/internal/base/text"

// Profile describes an agent. It holds only constants, so that the hook builds nothing when it starts.
type Profile struct {
	Name           string // in commands and in the store
	Title          string // as people write it
	Folder         string // the agent's own folder, relative to the user's home
	FolderVariable string // the environment variable that moves its folder
	// Opens is the command that starts an interactive session, on the request that follows it.
	Opens text.List

	Logs    Logs
	Project Project
	Tools   Tools
	Hook    Hook
}

// Logs says where an agent keeps its transcripts, and for how long.
type Logs struct {
	Folders     text.List // folders, databases or globs in the agent's own folder, with slashes
	Setting     string    // the key in settings.json that names an extra location
	Variable    string    // the environment variable that names an extra location
	OffVariable string    // the environment variable that turns transcripts off when it is 1
	Lags        bool      // a call may reach the hook before its message reaches the transcript
	NoResults   bool      // transcripts do not record how calls ended
	Retention   Retention
}

// Retention is how long an agent keeps a transcript before deleting it. A key has dots between its levels.
type Retention struct {
	Key         string // the setting that holds the number of days
	Unit        string // the suffix of that number, such as "d"
	OnKey       string // the setting that turns deletion off when it is false
	DefaultDays int
}

// Project describes an agent's files in a project, and how it tells a hook the project's folder.
type Project struct {
	Notes     string // the folder of its notes
	Worktrees string // the folder of its worktrees, written with slashes
	Variable  string // the environment variable that gives a hook the project's folder
}

// Tools lists the tool names that reach the rules untranslated.
type Tools struct {
	Shells  text.List
	Editors text.List
	MCP     string // the agent's form of mcp__SERVER__TOOL, if it differs
}

// Hook describes how to install the hook for an agent, and what the agent supports in a reply.
type Hook struct {
	Flag string // the hook's command-line flag that identifies this agent

	// File is where the hook is installed, relative to the agent's own folder or to a project's ProjectFolder.
	File, ProjectFolder string

	// Script is the plugin that runs the hook, for a client with no command hooks. It is appended to
	// dialect.PluginPrelude.
	Script string
	// Other clients list the hook in a JSON file.
	Layout     Layout
	Entries    []HookEntry // without their commands
	BeforeTool string      // the event that comes before a tool call
	OffKey     string      // the setting that turns all hooks off when it is true
	OnKey      string      // the setting that turns all hooks off when it is false
	// Guard wraps the hook's command. ProjectGuard replaces it in a project's settings.
	Guard, ProjectGuard Guard
	LoginShell          bool // the command runs in the user's own shell, which may be PowerShell
	SkipsWorktrees      bool // a project's settings do not apply in its worktrees

	Borrows        bool // the client may also run the default agent's hook entries
	CannotAsk      bool // the client cannot ask the user, so such a call is blocked instead
	CannotRewrite  bool // the client changes a call only if the hook also allows it, so such a call is blocked instead
	HidesNotices   bool // the user does not see a notice at the start of a session
	AdvisesLate    bool // advice about a call reaches the model only if it is given after the call
	SendsWholeFile bool // the client sends an edit as a Write of the whole file

	InstallNote, InstallNoteEN string // what the user must still do after installing
	IdleAdvice                 string // what to try if the hook is installed and has never run
}

// WorktreesFlag marks an entry in the user's settings that replaces the projects' entries inside their worktrees.
const WorktreesFlag = "--worktrees"

// Layout is how a file of hooks differs from {"hooks": {EVENT: [{"hooks": [ENTRY]}]}}.
type Layout struct {
	Flat       bool   // entries are listed directly under each event
	Versioned  bool   // the file needs "version": 1
	Comments   bool   // the file may have comments
	OwnFile    bool   // the file is jardim's alone, and is deleted when empty
	TimeoutKey string // if not "timeout"
}

// Guard is how the command is wrapped, so that a missing or crashed hook does not make a client block every call.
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

// HookPlace is the position of one of jardim's hooks in a settings file.
type HookPlace struct {
	File, Event  string
	Group, Index int // from 0
}

// Obstacle is why an agent does not run a hook that its settings list.
type Obstacle struct{ Detail, Fix string }

// Runner runs a program, and returns what it printed.
type Runner func(argv ...string) ([]byte, error)
