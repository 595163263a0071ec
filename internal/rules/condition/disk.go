package condition

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/project"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
)

// checkDisk holds if the command is certain to fail on one of its paths.
func (s site) checkDisk() Finding {
	entersUnknownFolder := func(call shell.Call) bool {
		return call.ChangesFolder() && slices.ContainsFunc(call.Words, func(w shell.Word) bool { return w.Expands })
	}
	if slices.ContainsFunc(s.Before, mayMakeFile) || slices.ContainsFunc(s.Before, entersUnknownFolder) {
		return Finding{}
	}
	switch check := s.rule.If.Disk; {
	case check == protection.UnmatchedGlob:
		return s.unmatchedGlob()
	case s.Command.HidesErrors() || hasFallback(s.Part): // the agent expects that it may fail
		return found(false, "")
	case check == protection.IgnoredPath:
		return s.ignoredPath()
	}
	return s.pathFromRoot()
}

// unmatchedGlob holds if the shell is zsh, which refuses a whole command for a glob that matches nothing.
func (s site) unmatchedGlob() Finding {
	if path.Base(os.Getenv("SHELL")) != "zsh" {
		return found(false, "")
	}
	for _, word := range s.Command.Words {
		isOwn := word.End > 0 // not in a script for another shell
		isGlob := strings.ContainsAny(word.Source, "*?") || strings.Index(word.Source, "[") > 0
		isSimple := word.Source == word.Value && !word.Expands && !text.ContainsAny(word.Value, "**", "{", "(")
		if isOwn && isGlob && isSimple && !isOnDisk(s.shellFolder(), word.Value) {
			return found(true, word.Value)
		}
	}
	return found(false, "")
}

// shellFolder returns where the shell expands the command's globs, which an option such as git's -C does not change.
func (s site) shellFolder() string {
	if s.Command.Direct != nil && !slices.ContainsFunc(s.Before, shell.Call.ChangesFolder) {
		return s.call.Cwd
	}
	return s.Folder
}

// isOnDisk reports whether a path exists in a folder, or matches some file as a glob.
func isOnDisk(folder, typed string) bool {
	file := rules.Resolve(folder, typed)
	if !strings.ContainsAny(typed, "*?[") {
		_, err := os.Lstat(file)
		return err == nil
	}
	escaped := strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]").Replace(folder)
	matched, err := filepath.Glob(rules.Resolve(escaped, strings.ReplaceAll(typed, "[!", "[^")))
	return len(matched) > 0 || err != nil
}

// ignoredPath holds if git add names a path that .gitignore excludes.
func (s site) ignoredPath() Finding {
	subcommand, args := s.Command.Git()
	if subcommand != "add" || hasOption(args, "-f --force -u --update -n --dry-run -p") {
		return found(false, "")
	}
	var paths []string
	for _, arg := range args {
		if !isOption(arg) && !arg.Expands && arg.Value != "." && !strings.ContainsAny(arg.Value, "*?[{:") {
			paths = append(paths, arg.Value)
		}
	}
	if len(paths) == 0 {
		return found(false, "")
	}
	ignored := project.FirstIgnored(s.Folder, paths)
	return found(ignored != "", ignored)
}

// pathFromRoot holds if a path is not in the session's folder, and is in the project's root.
func (s site) pathFromRoot() Finding {
	if !s.inGit || s.Folder != s.call.Cwd || slices.ContainsFunc(s.Before, shell.Call.ChangesFolder) {
		return found(false, "")
	}
	for _, typed := range relativePaths(s.Command) {
		if isOnDisk(s.Folder, typed) {
			continue
		}
		if root := s.rootWith(typed); root != "" {
			return Finding{Answer: Holds, Seen: rules.Resolve(root, typed), mended: s.fromRoot(root)}
		}
	}
	return found(false, "")
}

// rootWith returns the root that has a path, or "". In a worktree, the main checkout counts only for a cd that leads
// back into the worktree, since other paths there are another branch's files.
func (s site) rootWith(typed string) string {
	if isOnDisk(s.root, typed) {
		return s.root
	}
	_, main := project.Repository(s.root, "")
	if target := rules.Resolve(main, typed); s.Command.ChangesFolder() && fsx.IsDir(target) && s.has(target) {
		return main
	}
	return ""
}

// fromRoot returns the line with a cd before the command, or "" if that could change anything else.
func (s site) fromRoot(root string) string {
	start, known := s.Command.Words[0].StartIn(s.call.Command)
	if !known {
		return ""
	}
	before := strings.TrimRight(s.call.Command[:start], " \t")
	startsCommand := before == "" || strings.HasSuffix(before, "&&") ||
		strings.ContainsAny(before[len(before)-1:], ";\n(")
	isPiped := strings.Contains(s.Command.Joiner, "|")
	if !startsCommand || isPiped || s.Command.Background || s.needsOwnFolder(root) {
		return ""
	}
	return s.call.Command[:start] + "cd " + shell.Quote(root) + " && " + s.call.Command[start:]
}

// needsOwnFolder reports whether the command, or a later one in its folder, names a path that only that folder has.
func (s site) needsOwnFolder(root string) bool {
	isOnlyHere := func(word shell.Word) bool {
		return word.Value == "." || isOnDisk(s.Folder, word.Value) && !isOnDisk(root, word.Value)
	}
	for _, call := range append([]shell.Call{s.Command}, s.After...) {
		if call.Folder != s.Folder || shell.Printers.Has(call.Program()) {
			continue
		}
		isOwnScript := len(call.Words) > 0 && strings.Contains(call.Words[0].Value, "/") && isOnlyHere(call.Words[0])
		if isOwnScript || slices.ContainsFunc(call.Operands(), isOnlyHere) {
			return true
		}
	}
	return false
}

// relativePaths returns the words of a command that are surely paths from its folder.
func relativePaths(call shell.Call) (paths []string) {
	argv := call.Argv()
	if len(argv) > 0 && strings.Contains(argv[0], "/") {
		return slices.DeleteFunc(argv[:1], isNotRelative) // what its arguments mean is unknown
	}
	for _, word := range call.Operands() {
		previous := argv[max(0, slices.Index(argv, word.Value)-1)]
		mayBeValue := strings.HasPrefix(previous, "-") && previous != "--"
		isPath := strings.Contains(word.Value, "/") || call.ChangesFolder() ||
			!mayBeValue && (strings.Contains(word.Value, ".") || call.Program() == "ls")
		isOutput := mayBeValue && text.List("-o --output -coverprofile").Has(previous)
		if isPath && !isOutput && !word.Expands && !isNotRelative(word.Value) {
			paths = append(paths, strings.TrimSuffix(word.Value, "/...")) // as Go names packages
		}
	}
	return paths
}

func isNotRelative(typed string) bool {
	return text.HasAnyPrefix(typed, "/", "~", "..", "$", "*") || typed == "./..."
}

// RootPathIn returns the path that a stored command wrote from its project's root while in a subfolder, or "". The
// failure must name it, and the root must have it today, unless the folder's own path shows the mistake.
func RootPathIn(rule *rules.Compiled, c *record.Command, wrappers []string) string {
	root := project.Root(c.Cwd)
	for _, part := range rule.Parts(rules.NewCommandFor(c.Tool, c.Text, c.Cwd, wrappers)) {
		for _, typed := range relativePaths(part.Command) {
			if part.Folder != c.Cwd || !strings.Contains(c.Output, typed) || isOnDisk(c.Cwd, typed) {
				continue
			}
			first, _, _ := strings.Cut(path.Clean(typed), "/")
			if isOnDisk(root, typed) || strings.Contains(c.Cwd+"/", "/"+first+"/") {
				return typed
			}
		}
	}
	return ""
}
