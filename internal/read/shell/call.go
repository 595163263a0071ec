// Package shell says what a command line would run. It never runs anything and
// expands nothing: a program hidden in a variable stays unknown.
package shell

import (
	_ "embed"
	"path"
	"strings"

	"jardim/internal/base/text"
)

//go:embed programs.txt
var programsFile string

// Kinds of program. Finding a section is a substring search, cheap enough for start-up.
var (
	Shells     = text.Section(programsFile, "shells")
	Printers   = text.Section(programsFile, "printers")
	Searchers  = text.Section(programsFile, "searchers")
	Viewers    = text.Section(programsFile, "viewers")
	FileTools  = text.Section(programsFile, "file-tools")
	MultiTools = text.Section(programsFile, "multi-tools")

	wrappers       = text.Section(programsFile, "wrappers")
	systemFolders  = text.Section(programsFile, "system-folders")
	messageOptions = text.Section(programsFile, "message-options")
	otherPrograms  = text.Section(programsFile, "other-programs")
)

// OnlyReads reports whether the program's output is the content of something else.
func OnlyReads(program string) bool {
	return Printers.Has(program) || Searchers.Has(program) || Viewers.Has(program)
}

// IsKnownProgram reports whether word names a widely known program.
func IsKnownProgram(word string) bool {
	return OnlyReads(word) || FileTools.Has(word) || MultiTools.Has(word) || Shells.Has(word) || otherPrograms.Has(word)
}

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
	Programs  []int // the words that run: wrappers first, the real program last

	FeedsPipe  bool
	Background bool
	Fallback   bool // after ||, so it may not have run
}

// Argv returns the words from the real program on.
func (c Call) Argv() []string {
	if len(c.Programs) == 0 {
		return nil
	}
	words := c.Words[c.Programs[len(c.Programs)-1]:]
	argv := make([]string, len(words))
	for i, word := range words {
		argv[i] = word.Value
	}
	return argv
}

// Program returns the base name of the real program.
func (c Call) Program() string {
	if len(c.Programs) == 0 {
		return ""
	}
	return Base(c.Words[c.Programs[len(c.Programs)-1]].Value)
}

// Base drops a program's folder and its Windows ending.
func Base(program string) string {
	return strings.TrimSuffix(program[strings.LastIndexAny(program, `/\`)+1:], ".exe")
}

// WithoutSystemFolder turns /usr/bin/git into git, and leaves .venv/bin/python.
func WithoutSystemFolder(program string) string {
	if dir, name := path.Split(program); systemFolders.Has(strings.TrimSuffix(dir, "/")) {
		return name
	}
	return program
}

// IsProse reports whether the i-th word is text for a person or a search, not an order.
func (c Call) IsProse(i int) bool {
	if len(c.Programs) == 0 || i <= c.Programs[len(c.Programs)-1] {
		return false
	}
	program, word, previous := c.Program(), c.Words[i], c.Words[i-1].Value
	option, _, joined := strings.Cut(word.Value, "=")
	switch {
	case Printers.Has(program):
		return true
	case messageOptions.Has(previous):
		return word.Source != word.Value || program == "git"
	case joined && messageOptions.Has(option), strings.HasPrefix(word.Source, `-m"`), strings.HasPrefix(word.Source, "-m'"):
		return true
	case !Searchers.Has(program):
		return false
	case previous == "-e" || previous == "--":
		return true
	}
	// A searcher's first operand is the pattern.
	for _, earlier := range c.Words[c.Programs[len(c.Programs)-1]+1 : i] {
		if !strings.HasPrefix(earlier.Source, "-") {
			return strings.ContainsAny(word.Value, " |")
		}
	}
	return !strings.HasPrefix(word.Source, "-")
}

// Script is a sequence of calls that read as one line.
type Script struct {
	Calls []Call
	Tail  string // what follows the last call, such as " &" or "; done"
}

// Line is a whole command line: its own script first, then those it would run
// through substitutions, bash -c, eval and the like.
type Line []Script

// Calls returns every call of every script.
func (l Line) Calls() []Call {
	if len(l) == 1 {
		return l[0].Calls
	}
	var all []Call
	for _, script := range l {
		all = append(all, script.Calls...)
	}
	return all
}

// Quote makes s one word for a POSIX shell.
func Quote(s string) string {
	if IsPlain(s) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// Join quotes words into a command line.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = Quote(word)
	}
	return strings.Join(quoted, " ")
}

// IsPlain reports whether s means the same with and without quotes.
func IsPlain(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return r <= ' ' || r < 0x80 && strings.IndexByte("!\"#$&'()*;<>?[\\]^`{|}~\x7f", byte(r)) >= 0
	})
}
