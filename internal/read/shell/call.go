// Package shell finds what a command line would run. It runs nothing and expands nothing, so a program named by a
// variable stays unknown.
package shell

import (
	"slices"
	"strings"
)

// Word is one word of a command.
type Word struct {
	Value   string // without quotes; expansions stay as written
	Source  string
	Expands bool // holds a variable or a substitution
	// End is the offset in the command line at which the word ends. It is 0 in a script that is given to another
	// program, as with bash -c.
	End int32
}

// StartIn returns where the word starts in the command line that it was parsed from, if that is known.
func (w Word) StartIn(command string) (start int, known bool) {
	start = int(w.End) - len(w.Source)
	return start, start >= 0 && int(w.End) <= len(command) && command[start:w.End] == w.Source
}

// Redirect is a redirection such as "> log".
type Redirect struct {
	Operator string
	Target   Word
	Source   string
}

// Call is one simple command.
type Call struct {
	Joiner    string // the operators and keywords between the previous call and this one
	Assigns   []Word
	Words     []Word
	Redirects []Redirect
	Programs  []int // indexes into Words: wrappers such as sudo first, the real program last

	// Folder is where the call runs, after any cd or an option such as git's -C. It is "" for the folder that the line
	// starts in, or else a path relative to that folder, to "~" or to the root.
	Folder string

	Order int // grows with each call of the line, in the order that they would run

	FeedsPipe  bool
	Background bool
	Fallback   bool // after ||, so it may not have run

	Direct *Direct // nil unless it has a runner, or options before its subcommand

	input    []string // its standard input, from heredocs or from a piped echo
	embedded []string // shell code in its arguments and input; each is also a Script of the Line
}

// realProgram is the index of the word that the wrappers, if any, end up running.
func (c Call) realProgram() int { return c.Programs[len(c.Programs)-1] }

// Argv returns the words from the real program on.
func (c Call) Argv() []string {
	if len(c.Programs) == 0 {
		return nil
	}
	return values(c.Words[c.realProgram():])
}

func values(words []Word) []string {
	all := make([]string, len(words))
	for i, word := range words {
		all[i] = word.Value
	}
	return all
}

// Program returns the base name of the real program.
func (c Call) Program() string {
	if len(c.Programs) == 0 {
		return ""
	}
	return Base(c.Words[c.realProgram()].Value)
}

// Jardim returns the arguments of a call to jardim itself, built or through go run.
func (c Call) Jardim() (args []string, is bool) {
	argv := c.Argv()
	if c.Program() == "go" && len(argv) > 2 && argv[1] == "run" {
		argv = argv[2:]
	}
	if len(argv) == 0 || Base(strings.TrimSuffix(argv[0], "/")) != "jardim" {
		return nil, false
	}
	return argv[1:], true
}

// Script is a flat sequence of calls.
type Script struct {
	Calls []Call
	Tail  string // what follows the last call, such as " &" or "; done"
}

// Line is a whole command line: its own script first, then those it would run
// through substitutions, bash -c, eval and the like.
type Line []Script

// Calls returns every call of every script.
func (l Line) Calls() []Call {
	var all []Call
	for _, script := range l {
		all = append(all, script.Calls...)
	}
	return all
}

// InOrder returns every call in the order that they would run. The first call of a nested script takes the Joiner of
// the call that holds it, so that each Joiner says what ties a call to the one before it.
func (l Line) InOrder() []Call {
	all := l.Calls()
	slices.SortStableFunc(all, func(a, b Call) int { return a.Order - b.Order })
	indexOf := func(call Call) int {
		at, _ := slices.BinarySearchFunc(all, call.Order, func(c Call, order int) int { return c.Order - order })
		return at
	}
	for i, script := range l {
		if i == 0 || len(script.Calls) == 0 {
			continue
		}
		first, holder := indexOf(script.Calls[0]), indexOf(script.Calls[len(script.Calls)-1])+1
		if holder < len(all) {
			all[first].Joiner = all[holder].Joiner + all[first].Joiner
			all[holder].Joiner = ""
		}
	}
	return all
}
