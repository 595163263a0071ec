package extract

import (
	_ "embed"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/read/shell"
)

//go:embed suspects.txt
var suspectsFile string

var (
	setupCommands   = text.Section(suspectsFile, "setup")
	gitStyle        = text.Section(suspectsFile, "git-style")
	nodeTools       = text.Section(suspectsFile, "node-tools")
	silentOnFailure = text.Section(suspectsFile, "silent-on-failure")
	systemTools     = text.Section(suspectsFile, "system-tools")
)

// evidence is what a failure's output says of the command that failed.
type evidence struct {
	line   string // the line that states the error, or ""
	output string
	match  knowledge.Match
}

// namesIn splits a message into words that can be compared with a command's arguments.
func namesIn(message string) []string {
	names := strings.FieldsFunc(message, func(r rune) bool { return strings.ContainsRune(" \n'\"`‘’(),", r) })
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ":")
	}
	return names
}

// mayHaveFailed leaves out the commands that must have succeeded, because an echo joined to them by && has printed.
func (e evidence) mayHaveFailed(calls []shell.Call) []shell.Call {
	printed := strings.Split(e.output, "\n")
	suspects := make([]shell.Call, 0, len(calls))
	succeeded := false
	for _, call := range slices.Backward(calls) {
		if !succeeded || call.FeedsPipe {
			suspects = append(suspects, call)
		}
		succeeded = call.Joiner == " && " && (succeeded || echoes(call, printed))
	}
	slices.Reverse(suspects)
	return suspects
}

func echoes(call shell.Call, printed []string) bool {
	argv := call.Argv()
	return len(argv) > 1 && argv[0] == "echo" && slices.Contains(printed, strings.Join(argv[1:], " "))
}

func (e evidence) isSyntaxError() bool {
	return text.ContainsAny(e.line, "parse error near", "syntax error near", "unexpected EOF while", ": unmatched ")
}

// refusedByShell is true if the shell, or the client, would not start the command.
func (e evidence) refusedByShell(call shell.Call) bool {
	if !text.ContainsAny(e.line, " found", "Blocked: ") {
		return false
	}
	line := " " + e.line + " "
	for _, at := range call.Programs {
		name := " " + call.Words[at].Value
		if text.ContainsAny(line, "command not found:"+name+" ", name+": command not found", name+": not found") {
			return true
		}
	}
	isUnmatched := func(word shell.Word) bool {
		return word.Source == word.Value && strings.Contains(line, "no matches found: "+word.Value+" ")
	}
	return slices.ContainsFunc(call.Words, isUnmatched) || strings.HasPrefix(line, " Blocked: "+callText(call)+" ")
}

// namesRedirection reports whether the error says that the shell could not open a file for the command's redirection.
func (e evidence) namesRedirection(call shell.Call) bool {
	return slices.ContainsFunc(call.Redirects, e.couldNotOpen) && !e.startsWithProgram(call)
}

func (e evidence) couldNotOpen(r shell.Redirect) bool {
	file := r.Target.Value
	return strings.Contains(e.line, file) &&
		text.ContainsAny(e.line+"\n", "directory: "+file+"\n", "denied: "+file+"\n",
			": "+file+": No such file", ": "+file+": Permission denied", "cannot create "+file+":")
}

// startsWithProgram is true if the program's name opens the error, as in "cp: …" and "bash: line 1: cd: …".
func (e evidence) startsWithProgram(call shell.Call) bool {
	const mostFields = 3
	fields := strings.SplitN(e.line, ":", mostFields+1)
	for i, field := range fields[:len(fields)-1] {
		if shell.Base(strings.TrimSpace(field)) == call.Program() {
			return true
		}
		if i == 0 && !shell.Shells.Has(shell.Base(field)) && field != "(eval)" {
			break
		}
	}
	return strings.HasPrefix(e.line, call.Program()+" ") || strings.HasPrefix(e.line, "usage: "+call.Program()+" ")
}

// isMainCommand is false for a setup command such as cd, a command that only prints, and a filter in a pipeline.
func isMainCommand(call shell.Call) bool {
	isFilter := strings.Contains(call.Joiner, " | ") && shell.OnlyReads(call.Program())
	return !setupCommands.Has(call.Program()) && !shell.Printers.Has(call.Program()) && !isFilter
}

// prefixesErrors reports whether the program is a small tool that starts every error with its own name.
func prefixesErrors(call shell.Call) bool {
	return shell.OnlyReads(call.Program()) || shell.FileTools.Has(call.Program())
}

// couldComeFrom reports whether the command could have given an error without its name, or failed with no
// message. It is false if the command always prefixes its errors, or if they went to /dev/null.
func (e evidence) couldComeFrom(call shell.Call) bool {
	isMuted := call.HidesErrors()
	if e.line == "" {
		failsQuietly := silentOnFailure.Has(call.Program()) || shell.Searchers.Has(call.Program())
		return !prefixesErrors(call) || isMuted || failsQuietly
	}
	return !prefixesErrors(call) && !isMuted
}

// isInStyleOf reports whether the program could have printed an error in the style of Python, Node or git.
func (e evidence) isInStyleOf(call shell.Call) bool {
	program := call.Program()
	switch {
	case strings.Contains(e.output, "Traceback (most recent call last)"):
		return strings.HasPrefix(program, "py") || slices.ContainsFunc(call.Argv(), isPythonFile)
	case text.ContainsAny(e.output, "node:internal", "node_modules/"):
		return nodeTools.Has(program)
	}
	opening, _, _ := strings.Cut(e.line, " ")
	// A project's own tests and programs may run git, so they remain suspects.
	return !gitStyle.Has(opening) || !systemTools.Has(program)
}

func isPythonFile(arg string) bool { return strings.HasSuffix(arg, ".py") }

// namesArgument reports whether one of the command's words is the trap's subject, or appears in the error.
func (e evidence) namesArgument(call shell.Call) bool {
	names := namesIn(e.line)
	subject := strings.TrimLeft(e.match.Subject, "-")
	return slices.ContainsFunc(call.Words, func(word shell.Word) bool {
		name, _, _ := strings.Cut(word.Value, "=")
		if subject != "" && strings.EqualFold(strings.TrimLeft(name, "-"), subject) {
			return true
		}
		isDistinctive := len(word.Value) > 2 && strings.ContainsAny(word.Value, "*?/.-_")
		return isDistinctive && slices.Contains(names, word.Value)
	})
}

// gitErrorPhrases are the phrases that show which git subcommand gave an error.
var gitErrorPhrases = []struct {
	subcommands text.List
	phrases     []string
}{
	{"push", []string{"failed to push", "pre-push", "has no upstream branch"}},
	{"commit", []string{"failed to write commit", "pre-commit", "commit-msg"}},
	{"pull merge", []string{"not possible to fast-forward", "divergent branches"}},
	{"checkout switch worktree", []string{"overwritten by checkout", "used by worktree", "already checked out"}},
}

// namesSubcommand reports whether the command fits the matched trap and, for git, the subcommand in the error.
func (e evidence) namesSubcommand(call shell.Call) bool {
	if !e.match.FitsCommand(callText(call)) {
		return false
	}
	if call.Program() != "git" {
		return true
	}
	output := strings.ToLower(e.output)
	for _, sign := range gitErrorPhrases {
		if text.ContainsAny(output, sign.phrases...) {
			return slices.ContainsFunc(call.Argv(), sign.subcommands.Has)
		}
	}
	return true
}
