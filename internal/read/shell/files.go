package shell

import (
	"path"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// This file finds the files that a call names. Each path is as it was typed, and so relative to the call's Folder.

const (
	// scriptFirst are the programs, besides the searchers, whose first operand is not a file.
	scriptFirst = text.List("sed awk gawk jq yq perl")
	// givesScript are the options with which no operand is the script or the pattern.
	givesScript = text.List("-e -f -pe --regexp --expression --file")
	takesFilter = text.List("-g -t --glob --type --include --exclude --exclude-dir")
)

// Operands returns the arguments that may name a file: no option, number, script or search pattern.
func (c Call) Operands() []Word {
	if len(c.Programs) == 0 {
		return nil
	}
	args := c.Words[c.realProgram()+1:]
	hasScript := scriptFirst.Has(c.Program()) || Searchers.Has(c.Program())
	awaitsScript := hasScript && !slices.ContainsFunc(args, func(w Word) bool { return givesScript.Has(w.Value) })
	var operands []Word
	for i := 0; i < len(args); i++ {
		switch arg := args[i].Value; {
		case hasScript && (givesScript.Has(arg) || takesFilter.Has(arg)):
			i++
		case isOption(arg), strings.Trim(arg, "0123456789") == "":
		case awaitsScript:
			awaitsScript = false
		default:
			operands = append(operands, args[i])
		}
	}
	return operands
}

// Reads returns the files whose content the call prints or searches.
func (c Call) Reads() []string {
	var files []string
	for _, redirect := range c.Redirects {
		if redirect.Operator == "<" {
			files = append(files, redirect.Target.Value)
		}
	}
	if contentViewers.Has(c.Program()) && !c.editsInPlace() || Searchers.Has(c.Program()) {
		files = append(files, values(c.Operands())...)
	}
	return files
}

// Writes returns the files that the call is seen to write. Most programs may also write others.
func (c Call) Writes() []string {
	var files []string
	for _, redirect := range c.Redirects {
		if text.List("> >> >| &> &>>").Has(redirect.Operator) {
			files = append(files, redirect.Target.Value)
		}
	}
	switch program := c.Program(); {
	case c.editsInPlace(), text.List("tee touch truncate").Has(program):
		files = append(files, values(c.Operands())...)
	case program == "cp", program == "mv", program == "ln":
		files = append(files, destinations(values(c.Operands()))...)
	}
	return slices.DeleteFunc(files, isDevice)
}

func isDevice(file string) bool { return strings.HasPrefix(file, "/dev/") }

// destinations returns where a copy or a move puts its files.
func destinations(operands []string) []string {
	last := len(operands) - 1
	if last < 1 {
		return nil
	}
	isFolder := last > 1 || operands[last] == "." || strings.HasSuffix(operands[last], "/")
	if !isFolder {
		return operands[last:]
	}
	files := make([]string, last)
	for i, source := range operands[:last] {
		files[i] = path.Join(operands[last], path.Base(source))
	}
	return files
}

// Removes returns the files and folders that the call deletes or moves away.
func (c Call) Removes() []string {
	switch c.Program() {
	case "rm", "rmdir", "unlink":
		return values(c.Operands())
	case "mv":
		operands := values(c.Operands())
		return operands[:max(0, len(operands)-1)]
	}
	return nil
}

func (c Call) editsInPlace() bool {
	return c.Program() == "sed" && slices.ContainsFunc(c.Argv(), isInPlace) ||
		c.Program() == "perl" && slices.ContainsFunc(c.Argv(), func(arg string) bool {
			return text.HasAnyPrefix(arg, "-i", "-pi")
		})
}

// Destroys reports whether the call is seen to delete or overwrite something.
func (c Call) Destroys() bool {
	overwrites := func(r Redirect) bool { return text.List("> >| &>").Has(r.Operator) && !isDevice(r.Target.Value) }
	if slices.ContainsFunc(c.Redirects, overwrites) || c.editsInPlace() || destroyers.Has(c.Program()) {
		return true
	}
	args := c.Argv()
	switch program := c.Program(); {
	case program == "tee":
		return len(c.Writes()) > 0 && !slices.Contains(args, "-a")
	case program == "git" && slices.Contains(args, "checkout") && !slices.Contains(args, "-b"),
		program == "git" && slices.ContainsFunc(args, text.List("-f -D -M").Has):
		return true
	case OnlyReads(program) && program != "find":
		return false
	}
	return slices.ContainsFunc(args, destroyers.Has)
}

// HasInput reports whether a pipe, a file or a text is given as the call's standard input.
func (c Call) HasInput() bool {
	isInput := func(r Redirect) bool { return strings.HasPrefix(r.Operator, "<") && !isDevice(r.Target.Value) }
	isPiped := strings.Contains(strings.ReplaceAll(c.Joiner, "||", ""), "|")
	return isPiped || len(c.input) > 0 || slices.ContainsFunc(c.Redirects, isInput)
}

// HidesErrors reports whether the call's errors go to /dev/null.
func (c Call) HidesErrors() bool {
	return slices.ContainsFunc(c.Redirects, func(r Redirect) bool {
		return r.Target.Value == "/dev/null" && text.HasAnyPrefix(r.Source, "2>", "&>")
	})
}

// Git returns the subcommand of a call to git and its arguments, or "".
func (c Call) Git() (subcommand string, args []Word) {
	if c.Direct != nil {
		c = c.Direct.Call
	}
	if c.Program() != "git" || len(c.Words) < c.realProgram()+2 {
		return "", nil
	}
	return c.Words[c.realProgram()+1].Value, c.Words[c.realProgram()+2:]
}
