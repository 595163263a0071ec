// Package shell finds what a command line would run. It runs nothing and expands nothing, so a program named by a
// variable stays unknown.
package shell

// Word is one word of a command.
type Word struct {
	Value   string // without quotes; expansions stay as written
	Source  string
	Expands bool // holds a variable or a substitution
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
