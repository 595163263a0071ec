package conduct

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
)

// change is a file that a step wrote or removed. The path is as the step gave it.
type change struct {
	file    string
	removed bool
}

// listedChanges reads the paths of an edit or of a patch.
func listedChanges(paths []string) []change {
	changes := make([]change, len(paths))
	for i, path := range paths {
		file, removed := strings.CutPrefix(path, record.RemovedPath)
		changes[i] = change{file: file, removed: removed}
	}
	return changes
}

// mayWrite is a quick test that is false for a command line that clearly writes no file.
func mayWrite(command string) bool {
	if !text.ContainsAny(command, "cat >", "<<", "echo ", "printf ", "sed -i", "tee ") {
		return false
	}
	redirectsOutput := strings.Contains(strings.ReplaceAll(command, "2>", ""), ">")
	return redirectsOutput || text.ContainsAny(command, "sed -i", "tee ", "apply_patch")
}

// changesBy returns the files that one call of a command line writes or removes.
func changesBy(call shell.Call, command string) []change {
	argv := call.Argv()
	program := call.Program()
	if program == "git" && len(argv) > 2 && (argv[1] == "rm" || argv[1] == "mv") {
		program = argv[1]
		argv = argv[1:]
	}
	switch program {
	case "cat", "echo", "printf":
		return redirectedTo(call)
	case "apply_patch":
		return listedChanges(shell.PatchPaths(command))
	case "rm":
		return removals(fileOperands(argv))
	case "mv":
		return removals(fileOperands(argv[:len(argv)-1]))
	case "tee":
		return writes(fileOperands(argv))
	case "sed":
		return editedInPlace(argv)
	}
	return nil
}

func redirectedTo(call shell.Call) []change {
	var files []string
	for _, redirect := range call.Redirects {
		isOutput := redirect.Operator == ">" || redirect.Operator == ">>"
		if isOutput && !redirect.Target.Expands {
			files = append(files, redirect.Target.Value)
		}
	}
	return writes(files)
}

func editedInPlace(argv []string) []change {
	if !slices.ContainsFunc(argv, func(arg string) bool { return strings.HasPrefix(arg, "-i") }) {
		return nil
	}
	isSubstitution := func(arg string) bool { return strings.HasPrefix(arg, "s/") }
	return writes(slices.DeleteFunc(fileOperands(argv), isSubstitution))
}

// fileOperands returns the arguments that name one file each: no options, variables, globs or words with blanks.
func fileOperands(argv []string) []string {
	var files []string
	for i, arg := range argv {
		if i > 0 && !strings.HasPrefix(arg, "-") && !strings.ContainsAny(arg, "$* ") {
			files = append(files, arg)
		}
	}
	return files
}

func writes(files []string) []change {
	changes := make([]change, len(files))
	for i, file := range files {
		changes[i] = change{file: file}
	}
	return changes
}

func removals(files []string) []change {
	changes := make([]change, len(files))
	for i, file := range files {
		changes[i] = change{file: file, removed: true}
	}
	return changes
}
