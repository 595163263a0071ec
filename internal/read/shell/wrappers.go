package shell

import (
	"slices"
	"strconv"
	"strings"
)

// resolve sets call.Programs, and returns the scripts that the call passes to a shell. input is its standard input.
func (p *lineParser) resolve(call *Call, input []string) []string {
	args := values(call.Words)
	for len(args) > 0 && len(call.Programs) < maxWrappers {
		call.Programs = append(call.Programs, len(call.Words)-len(args))
		args[0] = Base(args[0])
		program := args[0]
		if scripts := scriptsOf(args, input); len(scripts) > 0 {
			return scripts
		}
		args = p.wrapperOf(args).command(args)
		if program == "watch" && len(args) > 0 && strings.Contains(args[0], " ") {
			return []string{strings.Join(args, " ")}
		}
		if program == "xargs" {
			input = nil // xargs turns its input into arguments
		}
	}
	return nil
}

// A wrapper is a program that runs another, such as sudo. It holds the fields of its line in programs.txt: the name
// (one or two words), the options that take a value, and +N for N operands.
type wrapper []string

// wrapperOf returns the wrapper that args start with, or nil. The user's own come first.
func (p *lineParser) wrapperOf(args []string) wrapper {
	for _, line := range p.extraWrappers {
		if w := wrapper(strings.Fields(line)); w.starts(args) {
			return w
		}
	}
	for _, line := range wrappers.linesWith(args[0]) {
		if w := wrapper(strings.Fields(line)); w[0] == args[0] {
			return w
		}
	}
	return nil
}

func (w wrapper) starts(args []string) bool {
	if len(w) == 0 || w[0] != args[0] {
		return false
	}
	if len(w) == 1 || isOption(w[1]) {
		return true
	}
	return len(args) > 1 && w[1] == args[1]
}

func isOption(word string) bool { return strings.HasPrefix(word, "-") || strings.HasPrefix(word, "+") }

// shape returns how many words the name has, and how many operands come before the command.
func (w wrapper) shape() (nameWords, operands int) {
	for _, field := range w {
		switch {
		case strings.HasPrefix(field, "+"):
			operands, _ = strconv.Atoi(field)
		case !strings.HasPrefix(field, "-"):
			nameWords++
		}
	}
	return nameWords, operands
}

// command returns the words of the command that the wrapper runs, if it runs one.
func (w wrapper) command(args []string) []string {
	if w == nil {
		return nil
	}
	nameWords, operands := w.shape()
	for at := nameWords; at < len(args); at++ {
		arg := args[at]
		switch {
		case w.isLookupOption(arg):
			return nil
		case strings.HasPrefix(arg, "-"):
			if w.takesValue(arg) {
				at++
			}
		case isAssignment(arg):
			continue
		case operands > 0:
			operands--
		case at == 0:
			return nil // a user's wrapper line with no program name
		default:
			return args[at:]
		}
	}
	return nil
}

// isLookupOption reports whether the option makes the wrapper look the program up instead of running it.
func (w wrapper) isLookupOption(option string) bool {
	switch w[0] {
	case "command":
		return option == "-v" || option == "-V"
	case "sudo":
		return option == "-l"
	}
	return false
}

func (w wrapper) takesValue(option string) bool {
	if slices.Contains(w, option) {
		return true
	}
	// In a bundle such as -Eu, the last letter is the one that takes a value.
	bundled := w[0] == "sudo" && len(option) == len("-Eu")
	return bundled && slices.Contains(w, "-"+option[2:])
}

func isAssignment(arg string) bool {
	name, _, found := strings.Cut(arg, "=")
	return found && IsPlain(name) && !strings.ContainsAny(name, "/.")
}
