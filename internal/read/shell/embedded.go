package shell

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// lastFlockScriptOption is the last index at which -c is flock's own option. A later -c is the wrapped command's.
const lastFlockScriptOption = 4

// scriptsOf returns the shell code among a program's arguments or on its input.
func scriptsOf(args, input []string) []string {
	switch args[0] {
	case "eval":
		return evalScript(args[1:])
	case "trap":
		return trapScript(args[1:])
	case "flock":
		if slices.Index(args, "-c") > lastFlockScriptOption {
			return nil
		}
		fallthrough
	case "su", "runuser", "script":
		return valueOf(args, "-c", "--command", "-lc", "-qc")
	case "env":
		return envScript(args)
	case "pwsh", "powershell", "cmd":
		return allAfter(args, "-c -command /c //c /k")
	case "iex", "Invoke-Expression":
		return append(evalScript(args[1:]), input...)
	case "find":
		return findActions(args)
	}
	if Shells.Has(args[0]) {
		return shellScripts(args[1:], input)
	}
	return nil
}

// valueOf returns the word after the first of these options, if there is one.
func valueOf(args []string, options ...string) []string {
	at := slices.IndexFunc(args, func(arg string) bool { return slices.Contains(options, arg) })
	if at <= 0 || at+1 == len(args) {
		return nil
	}
	return args[at+1 : at+2]
}

// windowsShells are parsed as PowerShell, because a backslash in them is part of a path and not an escape.
const windowsShells = text.List("cmd iex Invoke-Expression")

// allAfter joins the words after the first of these options, which may be in any case.
func allAfter(args []string, options text.List) []string {
	at := slices.IndexFunc(args, func(arg string) bool { return options.Has(strings.ToLower(arg)) })
	if at < 0 {
		return nil
	}
	return evalScript(args[at+1:])
}

func evalScript(operands []string) []string {
	if len(operands) == 0 {
		return nil
	}
	return []string{strings.Join(operands, " ")}
}

// trapScript returns the command of "trap COMMAND SIGNAL".
func trapScript(operands []string) []string {
	if len(operands) < 2 {
		return nil
	}
	if operands[0] == "--" {
		return operands[1:2]
	}
	return operands[:1]
}

func envScript(args []string) []string {
	if len(args) < 2 || !strings.HasPrefix(args[1], "-") {
		return nil // a later -S is the wrapped command's
	}
	return valueOf(args, "-S", "--split-string")
}

func findActions(args []string) []string {
	var scripts []string
	for i := 0; i < len(args); i++ {
		if arg := args[i]; arg != "-exec" && arg != "-execdir" && arg != "-ok" {
			continue
		}
		action := args[i+1:]
		end := slices.IndexFunc(action, func(word string) bool { return word == ";" || word == "+" })
		if end >= 0 {
			action = action[:end]
		}
		scripts = append(scripts, Join(action...))
		i += len(action)
	}
	return scripts
}

// shellScripts returns what a shell runs: the operand of -c, or else its input.
func shellScripts(args, input []string) []string {
	var flags string // the one-letter options so far
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if isOption(arg) {
			if !strings.HasPrefix(arg, "--") {
				flags += arg
			}
			if shellOptionTakesValue(arg) {
				i++
			}
			continue
		}
		if strings.Contains(flags, "c") {
			return unlessSyntaxCheck(flags, args[i:i+1])
		}
		readsInput := strings.Contains(flags, "s") || arg == "/dev/stdin"
		if !readsInput {
			return nil // a script file: the input is only its data
		}
	}
	return unlessSyntaxCheck(flags, input)
}

// shellOptionTakesValue is true of --rcfile FILE, and of -o pipefail, bundled or not.
func shellOptionTakesValue(option string) bool {
	if strings.HasPrefix(option, "--") {
		return option == "--rcfile" || option == "--init-file"
	}
	return strings.HasSuffix(option, "o") || strings.HasSuffix(option, "O")
}

// unlessSyntaxCheck returns nil if the flags include -n, with which a shell only checks syntax.
func unlessSyntaxCheck(flags string, scripts []string) []string {
	if strings.Contains(flags, "n") {
		return nil
	}
	return scripts
}
