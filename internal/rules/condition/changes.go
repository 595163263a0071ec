package condition

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/project"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
)

// changed holds if an uncommitted file matches the globs. For git commit, only the files that it would commit count.
func (s site) changed(globs []string) Finding {
	if !s.inGit {
		return Finding{}
	}
	changes, err := project.Uncommitted(s.root)
	if err != nil {
		return Finding{Fault: fmt.Errorf("git status: %w", err)}
	}
	tree := workTree{site: s, changes: changes}
	for _, call := range s.Before {
		tree.follow(call)
	}
	files := tree.filesFor(s.Command)
	if tree.isUnknown {
		return Finding{}
	}
	for _, file := range files {
		if slices.ContainsFunc(globs, func(glob string) bool { return matches(glob, file) }) {
			return found(true, file)
		}
	}
	return found(false, "")
}

// workTree follows a checkout's uncommitted files through the commands of a line.
type workTree struct {
	site
	changes   []project.Change
	isUnknown bool // some command changed them in a way that is not followed
}

func (t *workTree) follow(call shell.Call) {
	for _, file := range slices.Concat(call.Writes(), call.Removes()) {
		file = rules.Resolve(call.Folder, file)
		isListed := func(c project.Change) bool { return c.Path == t.relative(file) }
		if t.has(path.Dir(file)) && !slices.ContainsFunc(t.changes, isListed) {
			t.changes = append(t.changes, project.Change{Path: t.relative(file), Tracked: fsx.IsFile(file)})
		}
	}
	subcommand, args := call.Git()
	switch {
	case subcommand == "" || !t.has(call.Folder):
	case subcommand == "add":
		t.add(call, args)
	case subcommand == "commit":
		t.changes = slices.DeleteFunc(t.changes, t.committedBy(call, args))
	case text.List("stash reset restore clean rm mv apply").Has(subcommand), hasOption(args, "--") && call.MayWrite():
		t.isUnknown = true
	}
}

func (t *workTree) add(call shell.Call, args []shell.Word) {
	paths := slices.DeleteFunc(slices.Clone(args), isOption)
	onlyTracked := hasOption(args, "-u --update")
	takesAll := len(paths) == 0 && (onlyTracked || hasOption(args, "-A --all"))
	t.isUnknown = t.isUnknown || len(paths) == 0 && !takesAll // as after xargs
	for i, c := range t.changes {
		if (takesAll || t.isNamed(c, call, paths)) && (c.Tracked || !onlyTracked) {
			t.changes[i].Staged, t.changes[i].Tracked = true, true
		}
	}
}

// committedBy returns the test for the changes that a git commit takes.
func (t *workTree) committedBy(call shell.Call, args []shell.Word) func(project.Change) bool {
	options, paths := splitCommit(args)
	return func(c project.Change) bool {
		if len(paths) > 0 {
			return c.Tracked && t.isNamed(c, call, paths) || c.Staged && hasOption(options, "-i --include")
		}
		return c.Staged || c.Tracked && hasOption(options, "-a --all")
	}
}

// splitCommit returns the options of a git commit without their values, and its paths.
func splitCommit(args []shell.Word) (options, paths []shell.Word) {
	const takesValue = text.List(`-m -F -C -c -t --message --file --author --date --fixup --squash --trailer
		--reuse-message --reedit-message --template --cleanup`)
	for i := 0; i < len(args); i++ {
		arg := args[i].Value
		if !isOption(args[i]) {
			paths = append(paths, args[i])
			continue
		}
		if at := strings.IndexAny(arg, "mFCct"); at > 0 && arg[1] != '-' { // a bundle ends at a letter with a value
			options = append(options, shell.Word{Value: arg[:at]})
			arg = "-" + arg[at:]
		} else {
			options = append(options, args[i])
		}
		if takesValue.Has(arg) {
			i++
		}
	}
	return options, paths
}

func (t *workTree) isNamed(c project.Change, call shell.Call, paths []shell.Word) bool {
	file := rules.Resolve(t.root, c.Path)
	return slices.ContainsFunc(paths, func(typed shell.Word) bool {
		t.isUnknown = t.isUnknown || typed.Expands || strings.HasPrefix(typed.Value, ":")
		isGitGlob := typed.Source != typed.Value && strings.HasPrefix(typed.Value, "*") // it matches at any depth
		return names(call, typed.Value, file) || isGitGlob && names(call, "**/"+typed.Value, file)
	})
}

// filesFor returns the uncommitted files that count for a command.
func (t *workTree) filesFor(call shell.Call) (files []string) {
	counts := func(project.Change) bool { return true }
	if subcommand, args := call.Git(); subcommand == "commit" {
		counts = t.committedBy(call, args)
		if hasOption(args, "--amend") {
			files, _ = project.LastCommitted(t.root) // with no commit to amend, git refuses by itself
		}
	}
	for _, c := range t.changes {
		if counts(c) {
			files = append(files, c.Path)
		}
	}
	return files
}
