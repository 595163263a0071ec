package conduct

import (
	"path"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/read/shell"
)

// coverage returns a function that reports whether the action ran a file. command is the action's whole command line.
func (a Action) coverage(cwd, command string) func(file string) bool {
	var words []string
	if a.script == inlineCode {
		words = wordsOfCode(command)
	}
	return func(file string) bool {
		switch {
		case a.family != anyFamily && a.family != FamilyOf(file):
			return false
		case a.script == inlineCode: // inline code is taken to run the modules that it names
			return slices.Contains(words, moduleOf(file))
		case a.script != "":
			return path.Base(slashed(a.script)) == path.Base(file)
		case a.family == goFamily && a.Role == Tests:
			return testsGoPackage(a.args, cwd, path.Dir(file))
		}
		return true
	}
}

func moduleOf(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func wordsOfCode(code string) []string {
	return strings.FieldsFunc(code, func(r rune) bool { return strings.ContainsRune(" \n\t'\"./;,()", r) })
}

// testsGoPackage reports whether the arguments of `go test` name the package in dir, or no folder at all.
func testsGoPackage(args []string, cwd, dir string) bool {
	namesFolders := false
	for _, arg := range args {
		arg = slashed(arg)
		if arg != "." && !text.HasAnyPrefix(arg, "./", "../") {
			continue
		}
		namesFolders = true
		folder, andBelow := strings.CutSuffix(arg, "...")
		target := shell.Resolve(cwd, folder)
		isBelow := andBelow && strings.HasPrefix(dir, target+"/")
		if arg == "./..." || dir == target || isBelow {
			return true
		}
	}
	return !namesFolders
}

func slashed(file string) string { return strings.ReplaceAll(file, `\`, "/") }
