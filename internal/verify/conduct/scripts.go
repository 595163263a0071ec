package conduct

import (
	"path"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// task classifies one of a project's named tasks, by the words in its name.
func task(family string, args []string) Action {
	name, rest := firstOperand(args)
	if isCode(name) {
		return script(family, name, rest)
	}
	if family == anyFamily {
		name = strings.Join(args, " ") // make takes several targets
	}
	words := text.Words(name)
	table := runners()
	switch {
	case isNarrowCheck(words):
		return Action{Role: Static}
	case table.testTasks.hasAny(words):
		return Action{Role: Tests, family: family}
	case table.staticTasks.hasAny(words):
		return Action{Role: Static}
	case table.inertTasks.hasAny(words):
		return Action{Role: Inert}
	}
	return Action{Role: Runs, family: family}
}

// isNarrowCheck is true of tasks such as "type-check" and "format:check". A plain "check" runs the tests.
func isNarrowCheck(words []string) bool {
	if !slices.Contains(words, "check") || slices.Contains(words, "test") {
		return false
	}
	return runners().staticTasks.hasAny(words) || runners().inertTasks.hasAny(words)
}

// interpret classifies an interpreter by the first of its arguments that says what to run.
func interpret(family string, args []string) Action {
	for i, arg := range args {
		if i > 0 && family == python && text.List("-X -W").Has(args[i-1]) {
			continue
		}
		arg, rest := slashed(arg), args[i+1:]
		if module, joined := strings.CutPrefix(arg, "-m"); joined && module != "" && family == python {
			return pythonModule(module, rest)
		}
		if action, decides := byOption(family, arg, rest); decides {
			return action
		}
		if setsEnvironment(family, arg) {
			return Action{Role: Inert}
		}
		if !strings.HasPrefix(arg, "-") && arg != "run" {
			return script(family, arg, rest)
		}
	}
	return Action{Role: Runs, family: family, script: inlineCode}
}

// byOption classifies the options that make an interpreter do something other than run a file.
func byOption(family, option string, rest []string) (action Action, decides bool) {
	switch {
	case checksSyntax(family, option):
		return Action{Role: Static}, true
	case family == shellFamily && isCommandOption(option):
		return Action{Role: Inert}, true // the commands after -c are classified separately
	case family == javaScript && option == "--test":
		return Action{Role: Tests, family: family}, true
	case family == javaScript && option == "--run":
		return task(family, rest), true
	case family == python && option == "-m" && len(rest) > 0:
		return pythonModule(rest[0], rest[1:]), true
	case option == "-c", option == "-e", option == "-":
		return Action{Role: Runs, family: family, script: inlineCode}, true
	}
	return Action{}, false
}

func checksSyntax(family, option string) bool {
	switch family {
	case shellFamily:
		return option == "-n"
	case javaScript:
		return option == "--check" || option == "-c"
	case "php":
		return option == "-l"
	case "rb", "pl":
		return option == "-c"
	}
	return false
}

// isCommandOption accepts a shell's -c, also at the end of a cluster such as -lc.
func isCommandOption(option string) bool {
	return strings.HasPrefix(option, "-") && strings.HasSuffix(option, "c") || strings.EqualFold(option, "-command")
}

func pythonModule(module string, args []string) Action {
	if action := classify(module, args); action.Role != Unknown {
		return action
	}
	return Action{Role: Runs, family: python}
}

// setsEnvironment reports whether a file is one that is sourced only for its variables.
func setsEnvironment(family, file string) bool {
	isShellProfile := family == shellFamily && strings.HasSuffix(file, "rc")
	activates := text.List("activate activate.ps1 activate.bat").Has(strings.ToLower(path.Base(file)))
	return isShellProfile || activates || strings.HasSuffix(file, ".env")
}

// script classifies the run of one file, by its name. runner is the family of the tool that was given it.
func script(runner, file string, args []string) Action {
	const testWords text.List = "test tests teste testes spec"
	family := familyRunBy(runner, file)
	words := text.Words(path.Base(file))
	askedToTest := len(args) > 0 && args[0] == "test"
	if askedToTest || slices.ContainsFunc(words, testWords.Has) {
		return Action{Role: Tests, family: family}
	}
	isEntryPoint := len(words) > 0 && runners().entryPoints.has(words[0])
	if isEntryPoint || family == anyFamily {
		return Action{Role: Runs, family: family, args: args} // it runs more than its own file
	}
	return Action{Role: Runs, family: family, script: file, args: args}
}

// familyRunBy returns the family of the files that a script may run. A shell script may run any.
func familyRunBy(runner, file string) string {
	own := FamilyOf(file)
	if own == shellFamily || runner == shellFamily {
		return anyFamily
	}
	if own != "" {
		return own
	}
	return runner
}
