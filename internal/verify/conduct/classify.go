// Package conduct judges what an agent did from its steps alone: whether the
// code it edited was run, and whether its last check was green. What the agent
// says about its own work is never evidence.
package conduct

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/read/shell"
)

// Role is what a command does with the project's code.
type Role int

// The roles.
const (
	Inert   Role = iota // reads, lists, formats, installs
	Unknown             // a program that runners.txt does not list
	Static              // compiles or lints
	Runs
	Tests
)

// Action is one simple command, classified.
type Action struct {
	Role   Role
	family string   // the family of the files that it runs
	script string   // the file that an interpreter was given, or inlineCode
	args   []string // after the program and its subcommand
}

// inlineCode is the script of an interpreter that got its code as an argument or on stdin.
const inlineCode = "-"

// Executes reports whether the action runs code.
func (a Action) Executes() bool { return a.Role >= Runs }

// Checks reports whether the action tests, compiles or lints the code.
func (a Action) Checks() bool { return a.Role == Static || a.Role == Tests }

// Executes reports whether any part of a command line runs code.
func Executes(tool, command string) bool { return anyExecutes(shell.ParseFor(tool, command).Calls()) }

func anyExecutes(calls []shell.Call) bool {
	return slices.ContainsFunc(calls, func(call shell.Call) bool { return Classify(call).Executes() })
}

// CheckRole returns Tests or Static if the command line holds such a check, else Inert.
func CheckRole(tool, command string) Role { return checkRoleOf(shell.ParseFor(tool, command).Calls()) }

func checkRoleOf(calls []shell.Call) Role {
	role := Inert
	for _, call := range calls {
		if action := Classify(call); action.Checks() && !call.Background {
			role = max(role, action.Role)
		}
	}
	return role
}

// Classify says what a call does.
func Classify(call shell.Call) Action {
	argv := call.Argv()
	if len(argv) == 0 || call.Program() == "command" {
		return Action{Role: Inert}
	}
	return classify(argv[0], argv[1:])
}

// classify takes the program as it was typed, with its folder and its version.
func classify(typed string, args []string) Action {
	typed = slashed(typed)
	program := shell.Base(typed)
	if strings.HasPrefix(program, "python") {
		program = strings.TrimRight(program, "0123456789.")
	}
	if onlyPrintsInfo(program, args) {
		return Action{Role: Inert}
	}
	subcommand, rest := firstOperand(args)
	if action, known := byName(program+"_"+subcommand, rest); known {
		return action
	}
	if action, known := byName(program, args); known {
		return action
	}
	if action, known := byPackageManager(program, args); known {
		return action
	}
	if family, isInterpreter := runners().interpreters[program]; isInterpreter {
		return interpret(family, args)
	}
	if runners().inert.has(program) || setsEnvironment(anyFamily, typed) {
		return Action{Role: Inert}
	}
	if isLocal := strings.Contains(shell.WithoutSystemFolder(typed), "/"); isLocal {
		return script(anyFamily, typed, args)
	}
	if shell.OnlyReads(program) || shell.FileTools.Has(program) {
		return Action{Role: Inert}
	}
	return Action{Role: Unknown}
}

// onlyPrintsInfo reports whether a program is only asked for its version, its help or a list of its tests.
func onlyPrintsInfo(program string, args []string) bool {
	const queries text.List = "--version --help -V -h"
	if len(args) == 0 {
		return false
	}
	if queries.Has(args[len(args)-1]) || slices.Contains(args, "--collect-only") {
		return true
	}
	if len(args) > 1 {
		return false
	}
	if args[0] == "-v" {
		return runners().interpreters.has(program) // to other programs, -v usually means verbose
	}
	return args[0] == "version" || args[0] == "-version"
}

// byName looks up a program, or a program_subcommand, in runners.txt.
func byName(name string, args []string) (action Action, known bool) {
	table := runners()
	switch {
	case table.launchers.has(name):
		return launched(name, args), true
	case table.tests.has(name):
		return Action{Role: Tests, family: table.tests[name], args: args}, true
	case table.staticChecks.has(name):
		return Action{Role: Static}, true
	case table.runs.has(name):
		if onlyManagesContainers(name, args) {
			return Action{Role: Inert}, true
		}
		return Action{Role: Runs, family: table.runs[name], args: args}, true
	case table.taskRunners.has(name):
		return task(table.taskRunners[name], args), true
	}
	return Action{}, false
}

// launched classifies the command after a launcher such as npx. An unknown command is taken for a project's script.
func launched(launcher string, args []string) Action {
	if dashes := slices.Index(args, "--"); dashes >= 0 && strings.HasPrefix(launcher, "mise") {
		args = args[dashes+1:] // the tools to load come first
	}
	versioned, rest := firstOperand(args)
	program, _, _ := strings.Cut(versioned, "@")
	if action := classify(program, rest); action.Role != Unknown {
		return action
	}
	return script(anyFamily, program, rest)
}

func onlyManagesContainers(name string, args []string) bool {
	const starting text.List = "up run exec restart"
	subcommand, _ := firstOperand(args)
	return strings.HasSuffix(name, "compose") && !starting.Has(subcommand)
}

// byPackageManager classifies the short forms of JavaScript's package managers, such as `npm test`.
func byPackageManager(program string, args []string) (action Action, known bool) {
	const bunInstalls text.List = "install add remove update pm"
	subcommand, rest := firstOperand(args)
	runsTools := program == "pnpm" || program == "yarn"
	runsTasks := runsTools || program == "npm"
	table := runners()
	switch {
	case runsTasks && (table.bareTasks.has(subcommand) || strings.Contains(subcommand, ":")):
		return task(javaScript, args), true
	case runsTools && (table.tests.has(subcommand) || table.staticChecks.has(subcommand)):
		return classify(subcommand, rest), true
	case program == "bun" && bunInstalls.Has(subcommand):
		return Action{Role: Inert}, true
	}
	return Action{}, false
}

// firstOperand returns the first argument that is neither an option nor the value of a known option, and the rest.
func firstOperand(args []string) (operand string, rest []string) {
	const takeValue text.List = "-C --prefix --filter -F --dir --cwd --with --python --directory --project --workspace"
	for i := 0; i < len(args); i++ {
		if !strings.HasPrefix(args[i], "-") {
			return args[i], args[i+1:]
		}
		if takeValue.Has(args[i]) {
			i++
		}
	}
	return "", nil
}
