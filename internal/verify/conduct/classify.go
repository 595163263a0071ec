// Package conduct judges what an agent did from its steps alone: whether the
// code it edited was run, and whether its last check was green. What the agent
// says about its own work is never evidence.
package conduct

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"

	"jardim/internal/base/text"
	"jardim/internal/read/shell"
)

//go:embed runners.txt
var runnersFile string

// tables maps each section of runners.txt to its words and their families.
var tables = sync.OnceValue(func() map[string]map[string]string {
	all := map[string]map[string]string{}
	var section map[string]string
	for line := range strings.Lines(runnersFile) {
		if strings.HasPrefix(line, "[") {
			section = map[string]string{}
			all[strings.Trim(line, "[]\n")] = section
		} else if !strings.HasPrefix(line, "#") {
			for entry := range strings.FieldsSeq(line) {
				word, family, _ := strings.Cut(entry, ":")
				section[word] = family
			}
		}
	}
	return all
})

func listed(section, word string) bool {
	_, found := tables()[section][word]
	return found
}

const anyFamily = "*"

// Role is what a command does with the project's code.
type Role int

// The roles.
const (
	Inert   Role = iota // reads, lists, formats, installs
	Unknown             // a program that jardim has never heard of
	Static              // compiles or lints
	Runs
	Tests
)

// Action is one simple command, classified.
type Action struct {
	Role   Role
	family string
	script string   // the file that an interpreter was given
	args   []string // after the program and its subcommand
}

// Executes reports whether the action runs code.
func (a Action) Executes() bool { return a.Role >= Runs }

// Checks reports whether the action passes a verdict on the code.
func (a Action) Checks() bool { return a.Role == Static || a.Role == Tests }

// Executes reports whether any part of a command line runs code. The gate and
// the validator both ask here.
func Executes(command string) bool {
	return slices.ContainsFunc(shell.Parse(command).Calls(), func(call shell.Call) bool { return Classify(call).Executes() })
}

// Classify says what a call does.
func Classify(call shell.Call) Action {
	argv := call.Argv()
	if len(argv) > 0 && call.Program() == "command" {
		return Action{}
	}
	return classify(argv)
}

func classify(argv []string) Action {
	if len(argv) == 0 {
		return Action{}
	}
	program, args := shell.Base(argv[0]), argv[1:]
	if strings.HasPrefix(program, "python") {
		program = strings.TrimRight(program, "0123456789.")
	}
	if len(args) > 0 && text.List("--version --help -V -h").Has(args[len(args)-1]) || len(args) == 1 && (args[0] == "version" || args[0] == "-version" || args[0] == "-v" && listed("interpreters", program)) ||
		slices.Contains(args, "--collect-only") {
		return Action{}
	}
	subcommand, rest := firstOperand(args)
	for _, form := range []struct {
		name string
		args []string
	}{{program + "_" + subcommand, rest}, {program, args}} {
		if action, known := byName(form.name, form.args); known {
			return action
		}
	}
	local := strings.Contains(shell.WithoutSystemFolder(argv[0]), "/")
	switch {
	case (program == "npm" || program == "pnpm" || program == "yarn") && (listed("bare-tasks", subcommand) || strings.Contains(subcommand, ":")):
		return task("js", args)
	case (program == "pnpm" || program == "yarn") && (listed("tests", subcommand) || listed("static-checks", subcommand)):
		return classify(append([]string{subcommand}, rest...))
	case program == "bun" && text.List("install add remove update pm").Has(subcommand):
		return Action{}
	case listed("interpreters", program):
		return interpret(tables()["interpreters"][program], args)
	case listed("inert", program), !local && (shell.OnlyReads(program) || shell.FileTools.Has(program)):
		return Action{}
	case local:
		return script(anyFamily, argv[0], args)
	}
	return Action{Role: Unknown}
}

func byName(name string, args []string) (Action, bool) {
	table := tables()
	switch {
	case listed("launchers", name):
		if dashes := slices.Index(args, "--"); dashes >= 0 && strings.HasPrefix(name, "mise") {
			args = args[dashes+1:]
		}
		inner, rest := firstOperand(args)
		inner, _, _ = strings.Cut(inner, "@")
		action := classify(append([]string{inner}, rest...))
		if action.Role == Unknown {
			action = script(anyFamily, inner, rest)
		}
		return action, true
	case listed("tests", name):
		return Action{Role: Tests, family: table["tests"][name], args: args}, true
	case listed("static-checks", name):
		return Action{Role: Static}, true
	case listed("runs", name):
		if sub, _ := firstOperand(args); strings.HasSuffix(name, "compose") && !text.List("up run exec restart").Has(sub) {
			return Action{}, true
		}
		return Action{Role: Runs, family: table["runs"][name], args: args}, true
	case listed("task-runners", name):
		return task(table["task-runners"][name], args), true
	}
	return Action{}, false
}

// firstOperand skips options, and the values of those that pick a folder or a package.
func firstOperand(args []string) (operand string, rest []string) {
	for i := 0; i < len(args); i++ {
		switch {
		case text.List("-C --prefix --filter -F --dir --cwd --with --python --directory --project --workspace").Has(args[i]):
			i++
		case !strings.HasPrefix(args[i], "-"):
			return args[i], args[i+1:]
		}
	}
	return "", nil
}

func task(family string, args []string) Action {
	name, rest := firstOperand(args)
	if FamilyOf(name) != "" {
		return script(family, name, rest)
	}
	if family == anyFamily {
		name = strings.Join(args, " ") // make takes several targets
	}
	words := text.Words(name)
	has := func(section string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return listed(section, word) })
	}
	switch {
	case slices.Contains(words, "check") && len(words) > 1 && (has("static-tasks") || has("inert-tasks")) && !slices.Contains(words, "test"):
		return Action{Role: Static}
	case has("test-tasks"):
		return Action{Role: Tests, family: family}
	case has("static-tasks"):
		return Action{Role: Static}
	case has("inert-tasks"):
		return Action{}
	}
	return Action{Role: Runs, family: family}
}

func interpret(family string, args []string) Action {
	for i, arg := range args {
		switch {
		case family == "sh" && arg == "-n", family == "js" && (arg == "--check" || arg == "-c"), family == "php" && arg == "-l", (family == "rb" || family == "pl") && arg == "-c":
			return Action{Role: Static}
		case family == "sh" && strings.HasPrefix(arg, "-") && strings.HasSuffix(arg, "c"):
			return Action{} // its script is parsed and classified by itself
		case family == "js" && arg == "--test":
			return Action{Role: Tests, family: family}
		case family == "js" && arg == "--run":
			return task(family, args[i+1:])
		case family == "py" && arg == "-m" && i+1 < len(args):
			if action := classify(args[i+1:]); action.Role != Unknown {
				return action
			}
			return Action{Role: Runs, family: family}
		case arg == "-c", arg == "-e", arg == "-":
			return Action{Role: Runs, family: family, script: "-"}
		case strings.HasSuffix(arg, "/activate"), strings.HasSuffix(arg, ".env"), family == "sh" && strings.HasSuffix(arg, "rc"):
			return Action{}
		case !strings.HasPrefix(arg, "-") && arg != "run":
			return script(family, arg, args[i+1:])
		}
	}
	return Action{Role: Runs, family: family, script: "-"}
}

func script(family, file string, args []string) Action {
	action := Action{Role: Runs, family: family, script: file, args: args}
	words := text.Words(path.Base(file))
	if own := FamilyOf(file); own == "sh" || family == "sh" {
		action.family = anyFamily
	} else if own != "" {
		action.family = own
	}
	if slices.ContainsFunc(words, text.List("test tests teste testes spec").Has) || len(args) > 0 && args[0] == "test" {
		action.Role, action.script, action.args = Tests, "", nil
	} else if action.family == anyFamily || len(words) > 0 && listed("entry-points", words[0]) {
		action.script = ""
	}
	return action
}

// FamilyOf returns the family of tools that runs a file, or "" if it is not code.
func FamilyOf(file string) string { return tables()["families"][path.Ext(file)] }
