package shell

import (
	"path"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// Content is code that a command line runs or writes.
type Content struct {
	Text string
	File string // the file that it is written to, or ""
}

// Contents returns the commands of a line, both as typed and unquoted, and the text that they read as input or write
// to files. It leaves out prose, and text that is only viewed, printed or searched for.
func (l Line) Contents() []Content {
	var all []Content
	for _, script := range l {
		if slices.ContainsFunc(script.Calls, Call.hasEffect) {
			all = append(all,
				Content{Text: script.code(func(w Word) string { return strings.ReplaceAll(w.Source, "\\\n", "") })},
				Content{Text: script.code(func(w Word) string { return w.Value })})
		}
		for _, call := range script.Calls {
			all = append(all, call.writtenContents()...)
			all = append(all, call.inputContents()...)
		}
	}
	return slices.Compact(all)
}

// IsProseFile reports whether a file is for people to read, by its name.
func IsProseFile(file string) bool {
	name := strings.ToLower(Base(file))
	ending := path.Ext(name)
	if ending == ".txt" {
		first, _, _ := strings.Cut(strings.NewReplacer("-", ".", "_", ".").Replace(name), ".")
		return !codeInTxt.Has(first)
	}
	return proseFiles.Has(ending) || proseFiles.Has(name)
}

// code writes a script out on one line.
func (s Script) code(spell func(Word) string) string {
	var line strings.Builder
	for _, call := range s.Calls {
		var words []string
		for _, word := range call.codeWords() {
			words = append(words, spell(word))
		}
		for _, redirect := range call.Redirects {
			if redirect.Operator != "<<<" {
				words = append(words, redirect.Source)
			}
		}
		line.WriteString(call.Joiner + strings.Join(words, " "))
	}
	return line.String() + s.Tail
}

// codeWords returns the call's words without messages, the operands of read-only programs, and embedded scripts.
func (c Call) codeWords() []Word {
	words := slices.DeleteFunc(slices.Clone(c.Assigns), substitutes)
	hasEffect := c.hasEffect()
	for i, word := range c.Words {
		isOperand := len(c.Programs) > 0 && i > c.realProgram() && !isOption(word.Value)
		isMessage := c.IsProse(i) || (strings.ContainsAny(word.Value, " \n") && c.hasSubcommandIn(messageCommands))
		if !isMessage && (hasEffect || !isOperand) && !slices.Contains(c.embedded, word.Value) {
			words = append(words, word)
		}
	}
	return words
}

func substitutes(word Word) bool { return text.ContainsAny(word.Source, "$(", "`") }

// hasEffect returns false for a call that only reads, prints or searches.
func (c Call) hasEffect() bool {
	program := c.Program()
	switch {
	case program == "":
		return len(c.Assigns) > 0
	case program == "sed" && slices.ContainsFunc(c.Argv(), isInPlace):
		return !IsProseFile(c.Words[len(c.Words)-1].Value)
	case program == "find":
		return slices.Contains(c.Argv(), "-delete")
	case Viewers.Has(program):
		return slices.ContainsFunc(c.outputFiles(), isCodeFile)
	}
	return !OnlyReads(program) && !c.hasSubcommandIn(readingCommands)
}

// MayWrite returns false only if the call cannot change a file.
func (c Call) MayWrite() bool {
	isFile := func(file string) bool { return !isDevice(file) }
	return c.hasEffect() || c.editsInPlace() || slices.ContainsFunc(c.outputFiles(), isFile)
}

func isInPlace(arg string) bool { return text.HasAnyPrefix(arg, "-i", "-Ei", "-ri", "--in-place") }

func isCodeFile(file string) bool { return !IsProseFile(file) && !isDevice(file) }

// hasSubcommandIn reports whether the list has the call's program and subcommand, written like git:log.
func (c Call) hasSubcommandIn(list text.List) bool {
	args := c.Argv()
	for i := 1; i < len(args); i++ {
		switch {
		case args[i] == "-C" || args[i] == "-c" || args[i] == "-R":
			i++
		case !isOption(args[i]):
			return list.Has(c.Program() + ":" + args[i])
		}
	}
	return false
}

// outputFiles returns the files that the call's standard output is written to.
func (c Call) outputFiles() []string {
	var files []string
	for _, redirect := range c.Redirects {
		if text.HasAnyPrefix(redirect.Source, ">", "1>", "&>") && redirect.Operator != ">&" {
			files = append(files, redirect.Target.Value)
		}
	}
	if c.Program() == "tee" {
		files = append(files, slices.DeleteFunc(c.Argv()[1:], isOption)...)
	}
	return files
}

// writtenContents returns the text that echo, cat and similar programs write to code files.
func (c Call) writtenContents() []Content {
	var all []Content
	for _, file := range c.outputFiles() {
		if isCodeFile(file) {
			for _, output := range knownOutput(c, c.input) {
				all = append(all, Content{Text: output, File: file})
			}
		}
	}
	return all
}

// inputContents returns the script, query or patch on the call's standard input.
func (c Call) inputContents() []Content {
	if len(c.input) == 0 || OnlyReads(c.Program()) || c.Program() == "tee" {
		return nil
	}
	if !c.hasEffect() || c.hasSubcommandIn(messageCommands) {
		return nil
	}
	var all []Content
	for _, input := range c.input {
		switch {
		case slices.Contains(c.embedded, input):
		case text.HasAnyPrefix(input, "*** Begin Patch", "diff --git ", "--- "):
			all = append(all, PatchContents(input)...)
		default:
			all = append(all, Content{Text: input})
		}
	}
	return all
}
