package codex

import (
	"bytes"
	"strconv"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
)

// job is a kind of work that keeps running after its call returns, and is then polled. The values are stored
// in the cursor.
type job string

const (
	process job = "process"
	cell    job = "cell" // a script
)

func (j job) key(number int) string { return string(j) + " " + strconv.Itoa(number) }

// shellPathBytes is how many bytes of a command line are searched for a shell that wraps the command.
const shellPathBytes = 30

func (r *reader) call(id, tool string, arguments value) {
	if !r.readKnownCall(id, tool, arguments) {
		step := otherStep(id, tool)
		step.Fields = transcript.FieldsOf(tool, arguments.Unwrapped())
		r.Call(step)
	}
}

// readKnownCall adds a call that is a command, a script, a patch or a poll, and reports whether it was one.
func (r *reader) readKnownCall(id, tool string, arguments value) bool {
	switch tool {
	case "exec_command", "shell", "shell_command", "local_shell", "container.exec":
		return r.shellCall(id, decoded(arguments))
	case patchTool:
		r.patch(id, patchIn(decoded(arguments)))
		return true
	case "write_stdin":
		number, found := decoded(arguments).Get("session_id").Int()
		return found && r.poll(id, process, number)
	case "wait":
		number, found := decoded(arguments).Get("cell_id").Int()
		return found && r.poll(id, cell, number)
	case "exec":
		return r.script(id, arguments.Text())
	}
	return false
}

// decoded returns the JSON that a string holds, and any other value unchanged.
func decoded(arguments value) value {
	if !arguments.IsString() {
		return arguments
	}
	return bytes.TrimSpace(arguments.Inside())
}

func (r *reader) shellCall(id string, arguments value) bool {
	written := arguments.Get("cmd")
	if written == nil {
		written = arguments.Get("command")
	}
	argv := written.Texts()
	if len(argv) == 0 {
		return false
	}
	if len(argv) == 2 && argv[0] == patchTool {
		r.patch(id, argv[1])
	} else {
		step := shellStep(id, commandOf(argv, written.IsString()), arguments.Get("workdir").Text())
		step.Tool = toolOf(argv)
		r.Call(step)
	}
	return true
}

func patchIn(arguments value) string {
	if arguments.IsObject() {
		return arguments.Get("input").Text()
	}
	return string(arguments)
}

func shellStep(id, command, cwd string) record.Step {
	return record.Step{Kind: record.ShellCall, CallID: id, Tool: "Bash", Text: command, Cwd: cwd}
}

func (r *reader) patch(id, patch string) {
	r.Call(editStep(id, shell.PatchPaths(patch)))
	if r.OnEdit == nil {
		return
	}
	for _, added := range shell.PatchContents(patch) {
		r.OnEdit(transcript.Edit{Tool: patchTool, Path: added.File, Text: added.Text, Cwd: r.Cursor.Cwd})
	}
}

func otherStep(id, tool string) record.Step {
	step := record.Step{Kind: record.OtherTool, CallID: id, Tool: tool}
	if tool == "spawn_agent" || transcript.MayRunCode(tool) {
		step.Kind = record.Helper
	}
	return step
}

// toolOf returns the name that rules use for a command's shell.
func toolOf(argv []string) string {
	if len(argv) > 0 && shell.IsPowerShell(shell.Base(argv[0])) {
		return "PowerShell"
	}
	return "Bash"
}

// commandOf returns the script of ["bash", "-lc", script], or else the words joined. isLine means that
// argv[0] is a whole command line.
func commandOf(argv []string, isLine bool) string {
	if isLine {
		line := argv[0]
		argv = splitShellCall(line)
		if argv == nil {
			return line
		}
	}
	if n := len(argv); n >= 3 && isShellProgram(argv[0]) && text.List("-lc -c -Command").Has(argv[n-2]) {
		return argv[n-1]
	}
	return shell.Join(argv...)
}

// splitShellCall returns the three words of a line like `bash -lc 'script'`, or nil.
func splitShellCall(line string) []string {
	if !text.ContainsAny(line[:min(len(line), shellPathBytes)], "sh -lc ", "sh -c ") {
		return nil
	}
	parsed := shell.Parse(line)
	if len(parsed) == 0 || len(parsed[0].Calls) != 1 || len(parsed[0].Calls[0].Words) != 3 {
		return nil
	}
	return parsed[0].Calls[0].Argv()
}

func isShellProgram(program string) bool {
	name := shell.Base(program)
	return strings.HasSuffix(name, "sh") || strings.HasSuffix(name, "shell")
}

// running notes that the call owner started a job that is still running.
func (r *reader) running(owner string, kind job, number int, output value) {
	r.Cursor.Waiting[kind.key(number)] = owner
	if r.Step(owner) != nil {
		r.endCall(owner, transcript.Result{Outcome: record.Running, Output: output})
	}
}

// poll links call id to the call that started the job, and reports whether that call is known.
func (r *reader) poll(id string, kind job, number int) bool {
	owner, known := r.Cursor.Waiting[kind.key(number)]
	if known {
		r.Cursor.Waiting[id] = owner
	}
	return known
}

// endPoll returns the call that the output of call id belongs to.
func (r *reader) endPoll(id string) (owner string, wasPoll bool) {
	owner, wasPoll = r.Cursor.Waiting[id]
	if !wasPoll {
		return id, false
	}
	delete(r.Cursor.Waiting, id)
	return owner, true
}
