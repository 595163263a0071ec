package transcript

import (
	"bytes"
	"strconv"
	"strings"

	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/source"
	"jardim/internal/read/redact"
	"jardim/internal/read/shell"
)

func (r *reader) codexCall(id, name string, arguments value) {
	step := source.Step{Kind: source.OtherTool, CallID: id, Tool: name}
	decoded := func() value {
		if arguments.IsString() {
			return value(strings.TrimSpace(arguments.Text()))
		}
		return arguments
	}
	switch name {
	case "exec_command", "shell", "shell_command", "local_shell", "container.exec":
		args := decoded()
		command := args.Get("cmd")
		if command == nil {
			command = args.Get("command")
		}
		if argv := command.Texts(); len(argv) == 2 && argv[0] == "apply_patch" {
			step = patchStep(id, argv[1])
		} else if len(argv) > 0 {
			step.Kind, step.Tool, step.Text, step.Cwd = source.Shell, "Bash", commandOf(command), args.Get("workdir").Text()
		}
	case "apply_patch":
		patch := decoded()
		if patch.IsObject() {
			patch = value(patch.Get("input").Text())
		}
		step = patchStep(id, string(patch))
	case "write_stdin":
		if process, ok := decoded().Get("session_id").Int(); ok && r.poll(id, "process", process) {
			return
		}
	case "wait":
		if cell, ok := decoded().Get("cell_id").Int(); ok && r.poll(id, "cell", cell) {
			return
		}
	case "exec":
		if r.script(id, arguments.Text()) {
			return
		}
	default:
		if isHelper(name) {
			step.Kind = source.Helper
		}
	}
	r.call(step)
}

// poll sends the output of call id to the call that started the process or cell.
func (r *reader) poll(id, kind string, number int) bool {
	owner, known := r.Cursor.Waiting[kind+" "+strconv.Itoa(number)]
	if known {
		r.Cursor.Waiting[id] = owner
	}
	return known
}

// commandOf returns the script of ["bash", "-lc", script], or else the words joined.
func commandOf(command value) string {
	argv := command.Texts()
	if command.IsString() {
		if !text.ContainsAny(argv[0][:min(len(argv[0]), 30)], "sh -lc ", "sh -c ") {
			return argv[0]
		}
		line := shell.Parse(argv[0])
		if len(line) == 0 || len(line[0].Calls) != 1 || len(line[0].Calls[0].Words) != 3 {
			return argv[0]
		}
		argv = line[0].Calls[0].Argv()
	}
	if n := len(argv); n >= 3 && text.List("-lc -c -Command").Has(argv[n-2]) && strings.HasSuffix(strings.TrimSuffix(shell.Base(argv[0]), "ell"), "sh") {
		return argv[n-1]
	}
	return shell.Join(argv...)
}

func patchStep(id, patch string) source.Step {
	return source.Step{Kind: source.Edit, CallID: id, Tool: "apply_patch", Text: strings.Join(shell.PatchPaths(patch), "\n")}
}

// script reads code mode, where JavaScript calls the tools. Only literal
// commands can be known. It reports whether it found a call.
func (r *reader) script(id, code string) bool {
	commands := literalsAfter(code, "cmd")
	workdirs := literalsAfter(code, "workdir")
	for i, command := range commands {
		step := source.Step{Kind: source.Shell, CallID: part(id, i), Tool: "Bash", Text: command}
		if len(workdirs) > 0 {
			step.Cwd = workdirs[min(i, len(workdirs)-1)]
		}
		r.call(step)
	}
	if len(commands) > 0 {
		return true
	}
	if strings.Contains(code, "*** Begin Patch") {
		r.call(patchStep(id, strings.ReplaceAll(code, `\n`, "\n")))
		return true
	}
	if strings.Contains(code, "exec_command") {
		r.call(source.Step{Kind: source.Helper, CallID: id, Tool: "exec"})
		return true
	}
	process, polls := numberAfter(code, "session_id")
	return polls && r.poll(id, "process", process)
}

// literalsAfter finds the string literals that follow `key:` or `"key":`.
func literalsAfter(code, key string) []string {
	var found []string
	for {
		before, rest, ok := strings.Cut(code, key)
		if !ok {
			return found
		}
		code = rest
		before = strings.TrimRight(before, " \t\n\"'")
		rest, labelled := strings.CutPrefix(strings.TrimLeft(rest, `"' `), ":")
		rest = strings.TrimLeft(rest, " \t\n")
		if !labelled || rest == "" || !strings.ContainsAny(rest[:1], "\"'`") || !strings.HasSuffix(before, "{") && !strings.HasSuffix(before, ",") {
			continue
		}
		for end := 1; end < len(rest); end++ {
			if rest[end] == '\\' {
				end++
			} else if rest[end] == rest[0] {
				found, code = append(found, jsonscan.Unescape([]byte(rest[1:end]))), rest[end:]
				break
			}
		}
	}
}

// scriptOutput shares a script's output among its commands. "Completed" says
// nothing of their exit codes, which show only if the script printed them.
func (r *reader) scriptOutput(owner, header string, output value, blocks []value) {
	if cell, found := numberAfter(header, "running with cell ID"); found {
		r.running("cell", cell, owner, nil)
		return
	}
	n := 0
	for _, block := range blocks {
		if raw := block.Bare(); !bytes.HasPrefix(raw, []byte("{")) || !bytes.Contains(raw[:min(len(raw), 300)], []byte(`exit_code\"`)) && !bytes.Contains(raw[:min(len(raw), 300)], []byte(`session_id\"`)) {
			continue
		}
		printed, id := value(block.Text()), owner
		if r.step(part(owner, n)) != nil {
			id = part(owner, n)
		}
		if code, found := printed.Get("exit_code").Int(); found {
			r.settle(id, exited(code, printed.Get("output")))
		} else if process, found := printed.Get("session_id").Int(); found {
			r.running("process", process, id, printed.Get("output"))
		}
		n++
	}
	rest := result{outcome: record.Unknown, output: output}
	if strings.HasPrefix(header, "\nScript failed") {
		rest.outcome, rest.flags = codexFailure(bodyOf(textOf(output, promptLimit)), record.Failed), source.NeverRan
		n = max(0, n-1)
	}
	for ; r.step(part(owner, n)) != nil; n++ {
		if r.settle(part(owner, n), rest); rest.outcome == record.Failed {
			rest = result{outcome: record.Cancelled}
		}
		rest.output = nil // it cannot be told which command printed what
	}
}

// unconfirmed finds the call that an execution item repeats, under its own id
// or that of the script that ran it.
func (r *reader) unconfirmed(id, command string) *source.Step {
	if step := r.step(id); step != nil {
		return step
	}
	command = text.Cut(redact.Text(command), commandLimit)
	for i, commands := len(r.Steps)-1, 0; i >= 0 && commands < 50; i-- {
		if step := &r.Steps[i]; step.Kind == source.Shell {
			if commands++; step.Text == command && !step.Flags.Has(source.Confirmed) && step.Outcome != record.Denied && step.Outcome != record.Refused {
				return step
			}
		}
	}
	return nil
}
