package shell

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// Direct is a call without its runner and its global options: "uv run pytest" becomes "pytest", and "git -C api push"
// becomes "git push".
type Direct struct {
	Call    Call
	Runners []string // such as "uv run"
	Options []string // the options that stood before the subcommand
}

// maxRunners limits nested runners, as in "uv run poetry run …".
const maxRunners = 4

// direct sets call.Direct, and returns the scripts that a runner passes to a shell.
func (p *lineParser) direct(call *Call) (scripts []string) {
	d := Direct{Call: *call}
	for range maxRunners {
		name, words := withoutRunner(d.Call)
		if name == "" {
			break
		}
		d.Runners = append(d.Runners, name)
		d.Call.Words, d.Call.Programs = words, nil
		scripts = p.resolve(&d.Call, call.input)
	}
	d.Call.Words, d.Options = withoutGlobalOptions(d.Call)
	if d.Runners != nil || d.Options != nil {
		call.Direct = new(d)
	}
	return scripts
}

// withoutRunner returns the name of the runner that starts a call's program, if one does, and the other words.
func withoutRunner(call Call) (name string, words []Word) {
	program := call.Program()
	if strings.HasPrefix(program, "python") {
		program = "python"
	}
	lines := runners.linesWith(program)
	if lines == nil {
		return "", nil
	}
	words = call.Words
	if !strings.HasSuffix(program, "x") { // npx, uvx and the like have no subcommand, so no global options
		words, _ = withoutGlobalOptions(call)
	}
	at := call.realProgram()
	args := values(words[at:])
	for _, line := range lines {
		name, options, _ := strings.Cut(strings.TrimSpace(line), " : ")
		name = strings.TrimSuffix(name, " :")
		rest, starts := afterName(name, program, args)
		if !starts {
			continue
		}
		if command := wrapper(strings.Fields("runner " + options)).command(rest); len(command) > 0 {
			words = slices.Concat(words[:at], words[len(words)-len(command):])
			words[at] = withoutVersion(words[at])
			return name, words
		}
	}
	return "", nil
}

// afterName returns the arguments from the last word of a runner's name on.
func afterName(name, program string, args []string) (rest []string, starts bool) {
	first, second, hasSecond := strings.Cut(name, " ")
	if first != program || hasSecond && (len(args) < 2 || args[1] != second) {
		return nil, false
	}
	if hasSecond {
		return args[1:], true
	}
	return args, true
}

// withoutVersion turns jest@29 into jest.
func withoutVersion(program Word) Word {
	if at := strings.LastIndexByte(program.Value, '@'); at > 0 && !program.Expands {
		return Word{Value: program.Value[:at], Source: program.Value[:at]}
	}
	return program
}

// withoutGlobalOptions drops the options between a program and its subcommand.
func withoutGlobalOptions(call Call) (words []Word, options []string) {
	if len(call.Programs) == 0 {
		return call.Words, nil
	}
	first := call.realProgram() + 1
	if first == len(call.Words) || !isOption(call.Words[first].Value) {
		return call.Words, nil
	}
	takesValue, hasSubcommands := globalOptionsOf(call.Program())
	at := first
	for ; hasSubcommands && at < len(call.Words) && isOption(call.Words[at].Value); at++ {
		option, _, joined := strings.Cut(call.Words[at].Value, "=")
		options = append(options, option)
		if !joined && slices.Contains(takesValue, option) {
			at++
		}
	}
	if options == nil || at >= len(call.Words) {
		return call.Words, nil
	}
	return slices.Concat(call.Words[:first], call.Words[at:]), options
}

func globalOptionsOf(program string) (takeValue []string, hasSubcommands bool) {
	for _, line := range globalOptions.linesWith(program) {
		if programs, options, _ := strings.Cut(line, " : "); text.List(programs).Has(program) {
			return strings.Fields(options), true
		}
	}
	return nil, MultiTools.Has(program)
}
