package shell

import (
	"path"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

const (
	entersFolder  = text.List("cd pushd chdir Set-Location Push-Location sl")
	leavesFolder  = text.List("popd Pop-Location")
	folderOptions = text.List("-C --prefix --dir --cwd --directory --working-dir --working-directory")
)

// position is the shell's current and previous folder while a line is parsed.
type position struct{ folder, previous string }

// move updates the position if the call changes the shell's folder.
func (p *position) move(call Call) {
	if !call.ChangesFolder() {
		return
	}
	isFlag := func(word Word) bool { return isOption(word.Value) && word.Value != "-" }
	operands := slices.DeleteFunc(slices.Clone(call.Words[call.realProgram()+1:]), isFlag)
	next := "~"
	switch {
	case leavesFolder.Has(call.Program()), len(operands) > 0 && operands[0].Value == "-":
		next = p.previous
	case len(operands) > 0:
		next = enter(p.folder, operands[0].Value)
	}
	p.folder, p.previous = next, p.folder
}

// ChangesFolder reports whether the call is cd, pushd, popd or a PowerShell equivalent.
func (c Call) ChangesFolder() bool {
	program := c.Program()
	return entersFolder.Has(program) || leavesFolder.Has(program)
}

// folderOf returns where a call runs, given the shell's current folder.
func folderOf(call Call, folder string) string {
	if !slices.ContainsFunc(call.Words, namesFolder) {
		return folder
	}
	takeValue, _ := globalOptionsOf(call.Program())
	args := call.Argv()
	pastSubcommand := false
	for i := 1; i < len(args) && args[i] != "--"; i++ {
		option, value, joined := strings.Cut(args[i], "=")
		if !slices.Contains(takeValue, option) {
			pastSubcommand = pastSubcommand || !isOption(option)
			continue
		}
		if !joined && i+1 < len(args) {
			i++
			value = args[i]
		}
		// After a subcommand a short option is that subcommand's own, as in git commit -C.
		if folderOptions.Has(option) && (!pastSubcommand || strings.HasPrefix(option, "--")) {
			folder = enter(folder, value)
		}
	}
	return folder
}

func namesFolder(word Word) bool {
	option, _, _ := strings.Cut(word.Value, "=")
	return isOption(option) && folderOptions.Has(option)
}

// enter returns the folder after "cd next". If next has a variable, it returns folder unchanged, because such a
// variable most often names the project's own folder.
func enter(folder, next string) string {
	for _, home := range [...]string{"$HOME", "${HOME}"} {
		if rest, found := strings.CutPrefix(next, home); found && (rest == "" || rest[0] == '/') {
			next = "~" + rest
		}
	}
	if strings.ContainsAny(next, "$`") {
		return folder
	}
	return Resolve(folder, next)
}

// Resolve resolves a path against a folder, and returns it with forward slashes. It accepts Unix and Windows paths,
// because a log may come from another system.
func Resolve(folder, file string) string {
	file = strings.ReplaceAll(file, `\`, "/")
	if text.HasAnyPrefix(file, "/", "~/") || file == "~" || strings.Index(file, ":/") == 1 {
		return path.Clean(file)
	}
	return path.Join(strings.ReplaceAll(folder, `\`, "/"), file)
}
