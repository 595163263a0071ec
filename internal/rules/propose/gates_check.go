package propose

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/parallel"
	"jardim/internal/base/text"
	"jardim/internal/hook/gate"
	"jardim/internal/model/record"
	"jardim/internal/read/complaint"
	"jardim/internal/read/shell"
	"jardim/internal/verify/conduct"
)

const (
	enoughChecks = 300 // how many of a project's latest commands are read
	usualRuns    = 10  // this many runs of a whole check end the search for its kind
)

var (
	// unfitForGate matches a check that changes files or never ends.
	unfitForGate = regexp.MustCompile(`(?:--|:)(?:fix|write|watch|update|ui)\b| -(?:u|update)\b`)
	// partOfCheck matches a check that picks one test or file.
	partOfCheck = regexp.MustCompile(` (?:-run|-k|-t|-g|--grep|--filter|--test\w*)[ =]|::|\w\.[a-z]{1,4}(?:['" :]|$)`)
)

// checks counts the runs of each test, build or lint command of a project.
type checks map[string]checkTally

type checkTally struct {
	kind  complaint.Check
	role  conduct.Role
	times int
}

// checksRun returns the checks of each project that needs one.
func (p Proposer) checksRun(cases []*gateCase) map[string]checks {
	found, latest := map[string]checks{}, map[string][]*record.Command{}
	for _, c := range cases {
		if c.kind == gate.Test {
			found[c.project] = checks{}
		}
	}
	for i := len(p.Commands) - 1; i >= 0; i-- {
		if command := &p.Commands[i]; found[command.Project] != nil {
			latest[command.Project] = append(latest[command.Project], command)
		}
	}
	parallel.For(len(cases), func(i int) {
		if c := cases[i]; c.kind == gate.Test {
			p.countLatest(latest[c.project], slices.Clone(c.checks), found[c.project])
		}
	})
	return found
}

// countLatest goes back through one project's commands until each wanted kind has a usual check.
func (p Proposer) countLatest(commands []*record.Command, wanted []complaint.Check, into checks) {
	// The stored order has subagents and deleted transcripts last, whatever their age.
	slices.SortStableFunc(commands, func(a, b *record.Command) int { return cmp.Compare(b.Time, a.Time) })
	counted := 0
	inLine := map[[2]string][]ranCheck{} // most commands are repeats, so each is parsed once
	for _, command := range commands {
		if counted >= enoughChecks || len(wanted) == 0 {
			return
		}
		if command.Cloned || !didRun(command) {
			continue
		}
		line := [...]string{command.Cwd, command.Text}
		ran, known := inLine[line]
		if !known && namesCheck(command.Text) {
			ran = checksIn(command, p.Folders[command.Project], p.Wrappers)
			inLine[line] = ran
		}
		for _, check := range ran {
			if times := into.count(check); times == usualRuns {
				wanted = slices.DeleteFunc(wanted, check.isBestOf)
			}
		}
		counted += len(ran)
	}
}

// didRun is false of a check whose script or program was missing.
func didRun(command *record.Command) bool {
	absent := text.ContainsAny(command.Output, "command not found", "Missing script", "No rule to make target")
	return command.Outcome.Finished() && !absent
}

// namesCheck is a quick test that avoids parsing most commands.
func namesCheck(s string) bool {
	return text.ContainsAny(s, "est", "check", "spec", "lint", "build", "compile", "tsc", "vet", "ruff", "mypy",
		"pyright", "clippy", "flake8", "biome", "verify")
}

// count returns how often the check has been met.
func (c checks) count(check ranCheck) (times int) {
	times = c[check.command].times + 1
	c[check.command] = checkTally{kind: check.kind, role: check.role, times: times}
	return times
}

// ranCheck is a check as it would be run from the project's folder.
type ranCheck struct {
	command string
	kind    complaint.Check
	role    conduct.Role
}

// isBestOf reports whether a check is whole and of this kind, so that only a commoner one could be preferred.
func (c ranCheck) isBestOf(kind complaint.Check) bool {
	fits := kind == c.kind || kind == complaint.Any && c.kind == complaint.Test
	return fits && !partOfCheck.MatchString(c.command)
}

func checksIn(command *record.Command, project string, wrappers []string) (found []ranCheck) {
	start := project
	if fsx.Within(command.Cwd, project) {
		start = command.Cwd
	}
	for _, call := range shell.Parse(command.Text, wrappers...).Calls() {
		argv := call.Argv()
		folder := call.Folder
		if !filepath.IsAbs(folder) && !text.HasAnyPrefix(folder, "~", "$") {
			folder = filepath.Join(start, folder)
		}
		action := conduct.Classify(call)
		expands := slices.ContainsFunc(call.Words, func(word shell.Word) bool { return word.Expands })
		if !action.Checks() || expands || unfitForGate.MatchString(shell.Join(argv...)) {
			continue
		}
		if prefix, isInside := wayTo(folder, project); isInside {
			found = append(found, ranCheck{prefix + shell.Join(argv...), kindOfCheck(action, argv), action.Role})
		}
	}
	return found
}

// wayTo returns the cd that leads from a project to one of its folders. A hidden folder is taken for a worktree.
func wayTo(folder, project string) (prefix string, isInside bool) {
	inside, err := filepath.Rel(project, folder)
	switch {
	case err != nil || strings.HasPrefix(inside, ".."):
		return "", false
	case strings.HasPrefix(inside, "."):
		return "", true
	}
	return shell.Join("cd", filepath.ToSlash(inside)) + " && ", true
}

func kindOfCheck(action conduct.Action, argv []string) complaint.Check {
	if action.Role == conduct.Tests {
		return complaint.Test
	}
	for _, kind := range []complaint.Check{complaint.Lint, complaint.Types} {
		if complaint.Names(strings.Join(argv, " "), kind) {
			return kind
		}
	}
	return complaint.Build
}

// covering joins the project's usual check of each of these kinds. It is "" if it ran none.
func (c checks) covering(kinds []complaint.Check) string {
	var chosen []string
	for _, kind := range complaint.Checks {
		if check := c.best(kind); check != "" && slices.Contains(kinds, kind) && !slices.Contains(chosen, check) {
			chosen = append(chosen, check)
		}
	}
	for i, check := range chosen {
		if len(chosen) > 1 && strings.HasPrefix(check, "cd ") {
			chosen[i] = "(" + check + ")"
		}
	}
	return strings.Join(chosen, " && ")
}

// best puts tests before lints, the whole before a part, then the commonest, then the shortest.
func (c checks) best(kind complaint.Check) string {
	isOther := func(check string) bool { return kind != complaint.Any && c[check].kind != kind }
	fitting := slices.DeleteFunc(slices.Collect(maps.Keys(c)), isOther)
	if len(fitting) == 0 {
		return ""
	}
	picks := map[string]int{}
	for _, check := range fitting {
		picks[check] = len(partOfCheck.FindAllStringIndex(check, 1))
	}
	return slices.MinFunc(fitting, func(a, b string) int {
		return cmp.Or(
			cmp.Compare(c[b].role, c[a].role),
			cmp.Compare(picks[a], picks[b]),
			cmp.Compare(c[b].times, c[a].times),
			cmp.Compare(len(a), len(b)),
			cmp.Compare(a, b),
		)
	})
}
