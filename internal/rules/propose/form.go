package propose

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/protection"
	"jardim/internal/read/shell"
)

// form is the part of a command that a rule is about.
type form struct {
	head    []string // the program and what follows it at once
	options []string // anywhere after that
	unless  []string // what the command that worked adds to it
	suspect string   // the word that was wrong or missing, if that is known
}

const maxHeadWords = 4

func (f form) words() []string { return slices.Concat(f.head, f.options) }

func (f form) String() string { return strings.Join(f.words(), " ") }

func (f form) draft(said advice) draft {
	rule := protection.Rule{
		ID:       f.id(),
		Pattern:  shell.Pattern(f.head, f.options...),
		Examples: protection.Examples{Match: []string{f.String()}},
	}
	if len(f.unless) > 0 {
		rule.Except = shell.PatternOf(f.unless[0])
	}
	words := f.words()
	return draft{Rule: said.on(rule), word: words[len(words)-1]}
}

func (f form) id() string {
	id := slug(f.String())
	if len(f.unless) > 0 {
		id += "-sem-" + strings.Join(text.Words(f.unless[0]), "-")
	}
	return id
}

// commonForm returns the plain words that all the commands start with, and the options that all have.
func commonForm(commands [][]string) form {
	var common form
	if len(commands) == 0 {
		return common
	}
	for i, word := range commands[0] {
		name, _, _ := strings.Cut(word, "=")
		if !shell.IsPlain(name) {
			continue
		}
		continuesHead := i == len(common.head) && i < maxHeadWords
		switch {
		case isOption(word) && allHave(commands, name):
			common.options = append(common.options, name)
		case !isOption(word) && continuesHead && allHaveAt(commands, word, i):
			common.head = append(common.head, word)
		}
	}
	return common
}

func allHave(commands [][]string, name string) bool {
	return !slices.ContainsFunc(commands, func(argv []string) bool { return !hasWord(argv, name) })
}

func allHaveAt(commands [][]string, word string, at int) bool {
	return !slices.ContainsFunc(commands, func(argv []string) bool { return at >= len(argv) || argv[at] != word })
}

func isOption(word string) bool { return strings.HasPrefix(word, "-") && strings.Trim(word, "-") != "" }

// hasWord also finds an option or a variable that is given a value.
func hasWord(argv []string, name string) bool {
	return slices.ContainsFunc(argv, func(word string) bool {
		return word == name || strings.HasPrefix(word, name+"=")
	})
}

// added returns the options and variables of a command that another lacks.
func added(command string, before []string) []string {
	var words []string
	for word := range strings.FieldsSeq(command) {
		name, _, assigns := strings.Cut(word, "=")
		isSetting := (isOption(word) || assigns) && shell.IsPlain(name) && len(name) > 1
		if isSetting && !hasWord(before, name) {
			words = append(words, name)
		}
	}
	return words
}

// argvOf returns the words of a line's first command.
func argvOf(command string) []string {
	line := shell.Parse(command)
	if len(line) == 0 || len(line[0].Calls) == 0 {
		return nil
	}
	return line[0].Calls[0].Argv()
}
