package shell

import (
	"slices"
	"strconv"
	"strings"
)

// resolve finds the words of call that run, and returns the scripts that it
// hands to another shell. input is the text on its standard input.
func (p *lineParser) resolve(call *Call, input []string) []string {
	for at := 0; at < len(call.Words); {
		call.Programs = append(call.Programs, at)
		args := make([]string, 0, len(call.Words)-at)
		for _, word := range call.Words[at:] {
			args = append(args, word.Value)
		}
		args[0] = Base(args[0])
		if scripts := scriptsOf(args, input); len(scripts) > 0 {
			return scripts
		}
		skip := p.wrapped(args)
		if skip <= 0 {
			break
		}
		if at += skip; args[0] == "watch" && at < len(call.Words) && strings.Contains(args[skip], " ") {
			return []string{strings.Join(args[skip:], " ")}
		}
		if args[0] == "xargs" {
			input = nil // it becomes arguments
		}
	}
	return nil
}

// scriptsOf returns the shell code among a program's arguments or on its input.
func scriptsOf(args, input []string) []string {
	after := func(options ...string) []string {
		if at := slices.IndexFunc(args, func(arg string) bool { return slices.Contains(options, arg) }); at > 0 && at+1 < len(args) {
			return args[at+1 : at+2]
		}
		return nil
	}
	switch program := args[0]; {
	case program == "eval" && len(args) > 1:
		return []string{strings.Join(args[1:], " ")}
	case program == "trap" && len(args) > 2:
		if args[1] == "--" {
			return args[2:3]
		}
		return args[1:2]
	case program == "su", program == "runuser", program == "script", program == "flock" && slices.Index(args, "-c") <= 4:
		return after("-c", "--command", "-lc", "-qc")
	case program == "env" && len(args) > 1 && strings.HasPrefix(args[1], "-"):
		return after("-S", "--split-string")
	case program == "pwsh", program == "powershell":
		return after("-c", "-Command", "-command")
	case program == "find":
		return findActions(args)
	case Shells.Has(program):
		return shellScripts(args[1:], input)
	}
	return nil
}

func findActions(args []string) (scripts []string) {
	for i, arg := range args {
		if arg == "-exec" || arg == "-execdir" || arg == "-ok" {
			action := args[i+1:]
			if end := slices.IndexFunc(action, func(s string) bool { return s == ";" || s == "+" }); end >= 0 {
				action = action[:end]
			}
			scripts = append(scripts, Join(action...))
		}
	}
	return scripts
}

func shellScripts(args, input []string) []string {
	var letters string
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--rcfile" || arg == "--init-file":
			i++
		case strings.HasPrefix(arg, "--"), arg == "-":
		case strings.HasPrefix(arg, "-"), strings.HasPrefix(arg, "+"):
			if letters += arg; strings.HasSuffix(strings.ToLower(arg), "o") {
				i++ // -o pipefail
			}
		case strings.Contains(letters, "n"):
			return nil
		case strings.Contains(letters, "c"):
			return args[i : i+1]
		case !strings.Contains(letters, "s") && arg != "/dev/stdin":
			return nil // a script file: the input is only its data
		}
	}
	if strings.Contains(letters, "n") {
		return nil
	}
	return input
}

// wrapped returns how many words come before the command that a wrapper runs,
// or 0 if args is no wrapper's.
func (p *lineParser) wrapped(args []string) int {
	spec := p.wrapperSpec(args)
	if spec == nil {
		return 0
	}
	at, operands := 0, 0
	for _, field := range spec {
		if strings.HasPrefix(field, "+") {
			operands, _ = strconv.Atoi(field)
		} else if !strings.HasPrefix(field, "-") {
			at++ // the name, which can be two words: "uv run"
		}
	}
	for ; at < len(args); at++ {
		switch arg := args[at]; {
		case args[0] == "command" && (arg == "-v" || arg == "-V"), args[0] == "sudo" && arg == "-l":
			return 0 // only asks about the program
		case strings.HasPrefix(arg, "-"):
			// In a bundle such as -Eu, the last letter is the one that takes a value.
			if slices.Contains(spec, arg) || args[0] == "sudo" && len(arg) == 3 && slices.Contains(spec, "-"+arg[2:]) {
				at++
			}
		case isAssignment(arg):
		case operands > 0:
			operands--
		default:
			return at
		}
	}
	return 0
}

func isAssignment(arg string) bool {
	name, _, found := strings.Cut(arg, "=")
	return found && IsPlain(name) && !strings.ContainsAny(name, "/.")
}

func (p *lineParser) wrapperSpec(args []string) []string {
	for _, line := range p.wrappers {
		spec := strings.Fields(line)
		if len(spec) > 0 && spec[0] == args[0] && (len(spec) == 1 || strings.ContainsAny(spec[1][:1], "-+") || len(args) > 1 && spec[1] == args[1]) {
			return spec
		}
	}
	if !wrappers.Has(args[0]) {
		return nil
	}
	for line := range strings.Lines(string(wrappers)) {
		if spec := strings.Fields(line); spec[0] == args[0] {
			return spec
		}
	}
	return nil
}
