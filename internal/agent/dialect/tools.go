package dialect

import (
	"cmp"
	"path"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
)

// The tool names that rules use for every agent.
const (
	Shell      = "Bash"
	PowerShell = "PowerShell"
	Write      = "Write"
	Edit       = "Edit"
	Read       = "Read"
	Patch      = "apply_patch"
)

// ToolNames lists an agent's own names for those tools. The agent's log reader and its hook both use it, so
// that a replay sees the same calls as the hook.
type ToolNames struct {
	Shells, PowerShells       text.List
	Writers, Editors, Readers text.List
	Patchers, Deleters        text.List
	Helpers                   text.List // tools whose work does not appear in the transcript
}

// Call reads a tool call.
func (t ToolNames) Call(tool string, input jsonscan.Value) Call {
	name := t.nameOf(tool)
	switch {
	case name == Shell, name == PowerShell:
		return Call{
			Tool: name, Command: input.Get("command").Text(), Description: input.Get("description").Text(),
			Background: input.Get("is_background").True(), Folder: firstText(input, folderKeys[:]...),
		}
	case name == Patch:
		patch := cmp.Or(input.Text(), firstText(input, "patchText", "patch", "input"))
		return Call{Tool: name, Paths: shell.PatchPaths(patch), Files: shell.PatchContents(patch)}
	case t.Deleters.Has(tool):
		return Call{Tool: name, Paths: []string{record.RemovedPath + firstText(input, pathKeys[:]...)}}
	case name == Read:
		return Call{Tool: name, Paths: pathsIn(input)}
	case name == Write, name == Edit:
		paths := pathsIn(input)
		return Call{Tool: name, Paths: paths, Written: WrittenIn(input, paths)}
	}
	return Call{Tool: name, Paths: pathsIn(input), Arguments: argumentsIn(input), Delegates: t.Helpers.Has(tool)}
}

func (t ToolNames) nameOf(tool string) string {
	switch {
	case t.Shells.Has(tool):
		return Shell
	case t.PowerShells.Has(tool):
		return PowerShell
	case t.Writers.Has(tool):
		return Write
	case t.Editors.Has(tool), t.Deleters.Has(tool):
		return Edit
	case t.Readers.Has(tool):
		return Read
	case t.Patchers.Has(tool):
		return Patch
	}
	return tool
}

// LoggedCall is a tool call read from a log.
type LoggedCall struct {
	ID, Tool string
	Input    jsonscan.Value
	// Identity is the same in every copy of the call. It distinguishes calls with the same ID, because some
	// models number their calls from 0.
	Identity string
}

// AddCall adds a call to a session.
func (t ToolNames) AddCall(session *transcript.Builder, logged LoggedCall) {
	step := record.Step{Kind: record.OtherTool, CallID: logged.ID, Tool: t.nameOf(logged.Tool)}
	switch step.Tool {
	case Shell, PowerShell:
		readCommand(&step, t.Call(logged.Tool, logged.Input))
		step.Cwd = workingFolder(session.Cursor.Cwd, logged.Input)
	case Write, Edit, Patch:
		readEdit(session, &step, t.Call(logged.Tool, logged.Input))
	default:
		step.Fields = transcript.FieldsOf(step.Tool, logged.Input)
		if t.Helpers.Has(logged.Tool) || transcript.MayRunCode(logged.Tool) {
			step.Kind = record.Helper
		}
	}
	session.CallWithIdentity(step, cmp.Or(logged.Identity, session.ID))
}

func readCommand(step *record.Step, call Call) {
	if call.Command != "" {
		step.Kind, step.Text = record.ShellCall, call.Command
	}
	if transcript.DescriptionPredicts(call.Description) {
		step.Flags |= record.Predicted
	}
}

func readEdit(session *transcript.Builder, step *record.Step, call Call) {
	step.Kind, step.Text = record.EditCall, strings.Join(call.Paths, "\n")
	if session.OnEdit == nil {
		return
	}
	if call.Written != "" {
		call.Files = []shell.Content{{File: call.Paths[0], Text: call.Written}}
	}
	for _, file := range call.Files {
		session.OnEdit(transcript.Edit{Tool: call.Tool, Path: file.File, Text: file.Text, Cwd: session.Cursor.Cwd})
	}
}

var folderKeys = [...]string{"workdir", "dir_path", "directory", "working_directory", "cwd"}

// workingFolder returns where a command was told to run, or else cwd.
func workingFolder(cwd string, input jsonscan.Value) string {
	asked := firstText(input, folderKeys[:]...)
	if isAbsolute := strings.HasPrefix(asked, "/") || strings.Contains(asked, ":"); isAbsolute {
		return asked
	}
	if asked == "" || cwd == "" {
		return cwd
	}
	return path.Join(cwd, asked)
}

func firstText(object jsonscan.Value, keys ...string) string {
	for _, key := range keys {
		if found := object.Get(key).Text(); found != "" {
			return found
		}
	}
	return ""
}
