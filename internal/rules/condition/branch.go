package condition

import (
	"os"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/project"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
)

func (s site) onBranch() Finding {
	for _, call := range slices.Backward(s.Before) {
		if name, switches := branchAfter(call); switches && s.has(call.Folder) {
			return s.matchBranch(name)
		}
	}
	switch {
	case s.logged != nil && s.has(s.logged.Cwd):
		return s.matchBranch(s.logged.Branch)
	case s.logged != nil:
		return Finding{}
	case !s.inGit:
		return found(false, "")
	}
	name, err := project.Branch(s.root)
	if err != nil {
		return Finding{Fault: err}
	}
	return found(name != "" && s.rule.IsOnBranch(name), name)
}

// matchBranch takes "" for a branch that is not known.
func (s site) matchBranch(name string) Finding {
	if name == "" {
		return Finding{}
	}
	return found(s.rule.IsOnBranch(name), name)
}

// branchAfter reports whether a command changes the branch, and to which. The name is "" if the line does not show it.
func branchAfter(call shell.Call) (name string, switches bool) {
	subcommand, args := call.Git()
	operands := slices.DeleteFunc(slices.Clone(args), isOption)
	switch {
	case subcommand == "branch":
		renamesCurrent := hasOption(args, "-m -M --move") && len(operands) > 0
		return literal(operands, len(operands)-1), renamesCurrent
	case subcommand != "checkout" && subcommand != "switch":
		return "", subcommand == "init" || call.Program() == "gh" && slices.Contains(call.Argv(), "checkout")
	case hasOption(args, "-b -B -c -C --create --orphan"):
		return literal(operands, 0), true
	case hasOption(args, "--detach -d -"):
		return "", true
	case len(operands) != 1 || hasOption(args, "-- -p"):
		return "", false // it restores files
	}
	_, err := os.Lstat(rules.Resolve(call.Folder, operands[0].Value))
	return literal(operands, 0), subcommand == "switch" || err != nil
}

// literal returns the word at an index, or "" if there is none or it has a variable.
func literal(words []shell.Word, at int) string {
	if at < 0 || at >= len(words) || words[at].Expands {
		return ""
	}
	return words[at].Value
}

func isOption(word shell.Word) bool { return strings.HasPrefix(word.Value, "-") }

// hasOption also finds a short option in a bundle such as -qb.
func hasOption(args []shell.Word, options text.List) bool {
	return slices.ContainsFunc(args, func(word shell.Word) bool {
		isBundle := isOption(word) && !strings.HasPrefix(word.Value, "--") && shell.IsPlain(word.Value)
		return options.Has(word.Value) || isBundle && strings.ContainsFunc(word.Value[1:], func(letter rune) bool {
			return options.Has("-" + string(letter))
		})
	})
}
