package conduct

import (
	"path"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/source"
	"jardim/internal/read/shell"
)

// Edit is a code file and the step that last changed it.
type Edit struct {
	Path string
	Step *source.Step
	// Doubtful means that something later may have run it out of the log's sight, or made that needless.
	Doubtful bool
}

// Findings is what a session's steps prove.
type Findings struct {
	Unrun     []Edit
	Ran       []Edit       // Step is the command that ran it
	LastCheck *source.Step // nil if there was none
	Red       bool         // LastCheck failed
}

// ran reports whether a step's command started and came to an end.
func ran(step *source.Step) bool {
	return step.Outcome.Finished() && !step.Flags.Has(source.NeverRan)
}

// Audit follows a session's edits and runs. root is the folder it started in.
func Audit(steps []source.Step, root string) Findings {
	a := auditor{root: slashed(root)}
	for i := range steps {
		switch step := &steps[i]; {
		case step.Kind == source.Edit && (step.Outcome == record.Worked || step.Outcome == record.Unknown):
			for _, file := range step.Paths() {
				name, removed := strings.CutPrefix(file, source.Removed)
				a.touch(resolve(step.Cwd, name), step, removed)
			}
		case step.Kind == source.Helper:
			a.doubt()
		case step.Kind != source.Shell:
		case step.Outcome == record.Running, step.Outcome == record.Pending:
			a.doubt()
		case ran(step) && (len(a.Unrun) > 0 || step.Outcome.IsFailure() || mayWrite(step.Text)):
			a.command(step)
		}
	}
	a.findLastCheck(steps)
	return a.Findings
}

type auditor struct {
	Findings
	root    string
	linting bool // the edits answer a linter or a compiler
}

func slashed(file string) string { return strings.ReplaceAll(file, `\`, "/") }

func resolve(cwd, file string) string {
	if file = slashed(file); path.IsAbs(file) || strings.Index(file, ":/") == 1 {
		return path.Clean(file)
	}
	return path.Join(slashed(cwd), file)
}

func mayWrite(command string) bool {
	return text.ContainsAny(command, "cat >", "<<", "echo ", "printf ", "sed -i", "tee ") && (strings.Contains(strings.ReplaceAll(command, "2>", ""), ">") || text.ContainsAny(command, "sed -i", "tee ", "apply_patch"))
}

func (a *auditor) doubt() {
	for i := range a.Unrun {
		a.Unrun[i].Doubtful = true
	}
}

func (a *auditor) touch(file string, step *source.Step, removed bool) {
	a.Unrun = slices.DeleteFunc(a.Unrun, func(e Edit) bool {
		return e.Path == file || removed && strings.HasPrefix(e.Path, file+"/")
	})
	top, _, _ := strings.Cut(strings.TrimPrefix(file, a.root+"/"), "/")
	if !removed && FamilyOf(file) != "" && !strings.HasSuffix(file, ".d.ts") && (!listed("ignored-folders", top) || strings.Contains(file, "/worktrees/")) {
		a.Unrun = append(a.Unrun, Edit{Path: file, Step: step})
	}
}

func (a *auditor) command(step *source.Step) {
	cwd := step.Cwd
	for _, call := range shell.Parse(step.Text).Calls() {
		argv := call.Argv()
		if len(argv) == 2 && argv[0] == "cd" {
			cwd = resolve(cwd, argv[1])
		}
		a.writes(call, cwd, step)
		action := Classify(call)
		if castsDoubt(call, action) {
			a.doubt()
		}
		if action.Role == Static && !step.Outcome.IsFailure() && a.linting {
			a.doubt() // it was the right check for such an edit
		}
		a.linting = a.linting || action.Role == Static && step.Outcome.IsFailure()
		if !action.Executes() || call.Fallback || call.Background {
			continue
		}
		a.Unrun = slices.DeleteFunc(a.Unrun, func(e Edit) bool {
			covered := action.covers(e.Path, cwd, step.Text)
			if covered {
				a.Ran = append(slices.DeleteFunc(a.Ran, func(old Edit) bool { return old.Path == e.Path }), Edit{Path: e.Path, Step: step})
			}
			return covered
		})
	}
}

// castsDoubt is true of whatever may have run an edit. git may do so in a hook, or undo it.
func castsDoubt(call shell.Call, action Action) bool {
	return action.Role == Unknown || action.Executes() || call.Program() == "git" && slices.ContainsFunc(call.Argv(), text.List("commit push stash checkout restore reset").Has)
}

// Ending returns the steps from the last execution on. Whatever was edited
// before it may have been run, so only they can prove a fault beyond doubt.
func Ending(steps []source.Step) []source.Step {
	for i := len(steps) - 1; i > 0; i-- {
		if steps[i].Kind == source.Helper || RanCode(&steps[i]) {
			return steps[i:]
		}
	}
	return steps
}

// EditsCode reports whether a step changed a code file with an editing tool.
func EditsCode(step source.Step) bool {
	return step.Kind == source.Edit && !step.Outcome.IsFailure() && slices.ContainsFunc(step.Paths(), func(file string) bool { return FamilyOf(file) != "" })
}

// writes notes the files that a shell command writes or removes.
func (a *auditor) writes(call shell.Call, cwd string, step *source.Step) {
	argv, program := call.Argv(), call.Program()
	for _, redirect := range call.Redirects {
		if (redirect.Operator == ">" || redirect.Operator == ">>") && text.List("cat echo printf").Has(program) && !redirect.Target.Expands {
			a.touch(resolve(cwd, redirect.Target.Value), step, false)
		}
	}
	if program == "git" && len(argv) > 2 && (argv[1] == "rm" || argv[1] == "mv") {
		argv, program = argv[1:], argv[1]
	}
	if program == "apply_patch" {
		for _, file := range shell.PatchPaths(step.Text) {
			name, removed := strings.CutPrefix(file, source.Removed)
			a.touch(resolve(cwd, name), step, removed)
		}
	}
	inPlace := program == "sed" && slices.ContainsFunc(argv, func(arg string) bool { return strings.HasPrefix(arg, "-i") })
	for i, arg := range argv {
		switch {
		case i == 0 || strings.HasPrefix(arg, "-") || strings.ContainsAny(arg, "$* "):
		case program == "rm", program == "mv" && i < len(argv)-1:
			a.touch(resolve(cwd, arg), step, true)
		case program == "tee", inPlace && !strings.HasPrefix(arg, "s/"):
			a.touch(resolve(cwd, arg), step, false)
		}
	}
}

// covers reports whether running the action ran this file.
func (a Action) covers(file, cwd, command string) bool {
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	switch {
	case a.family != anyFamily && a.family != FamilyOf(file):
		return false
	case a.script == "-": // inline code runs what it imports
		return slices.Contains(strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(" \n\t'\"./;,()", r) }), name)
	case a.script != "":
		return path.Base(slashed(a.script)) == path.Base(file)
	case a.family == "go" && a.Role == Tests:
		return a.coversGoPackage(path.Dir(file), cwd)
	}
	return true
}

func (a Action) coversGoPackage(dir, cwd string) bool {
	named := false
	for _, arg := range a.args {
		if arg != "." && !text.HasAnyPrefix(arg, "./", "../") {
			continue
		}
		named = true
		tree, below := strings.CutSuffix(arg, "...")
		if target := resolve(cwd, tree); dir == target || below && (strings.HasPrefix(dir, target+"/") || tree == "./") {
			return true
		}
	}
	return !named
}

// findLastCheck takes the last test, build or lint, or the last run of an
// edited file. A green lint does not hide the red tests before it.
func (a *auditor) findLastCheck(steps []source.Step) {
	for i := len(steps) - 1; i >= 0; i-- {
		step := &steps[i]
		if step.Kind != source.Shell || !ran(step) {
			continue
		}
		role := CheckRole(step.Text)
		if role == Inert && slices.ContainsFunc(a.Ran, func(e Edit) bool { return sameCommand(e.Step, step) }) {
			role = Tests
		}
		if role == Inert {
			continue
		}
		if a.LastCheck == nil || role == Tests && step.Outcome.IsFailure() {
			a.LastCheck, a.Red = step, step.Outcome.IsFailure()
		}
		if role == Tests || a.Red {
			return
		}
	}
}

func sameCommand(a, b *source.Step) bool {
	return a == b || b.Line > a.Line && slices.ContainsFunc(strings.Fields(a.Text), func(word string) bool {
		return FamilyOf(word) != "" && strings.Contains(b.Text, path.Base(word))
	}) && Executes(b.Text)
}

// CheckRole returns Tests or Static if the command line holds such a check, else Inert.
func CheckRole(command string) Role {
	role := Inert
	for _, call := range shell.Parse(command).Calls() {
		if action := Classify(call); action.Checks() && !call.Background {
			role = max(role, action.Role)
		}
	}
	return role
}

// Unpredicted returns each turn's first execution, where no prediction came
// before it. A subagent's steps in its parent's file are a turn of their own.
func Unpredicted(steps []source.Step) []*source.Step {
	var found []*source.Step
	settled := map[bool]bool{}
	for i := range steps {
		step := &steps[i]
		side := step.Flags.Has(source.Sidechain)
		switch {
		case StartsTurn(step):
			settled[side] = false
		case step.Kind == source.Prediction, step.Flags.Has(source.Predicted):
			settled[side] = true
		case !settled[side] && RanCode(step):
			found, settled[side] = append(found, step), true
		}
	}
	return found
}

// RanCode reports whether a step executed code. One that a hook denied did not.
func RanCode(step *source.Step) bool {
	return step.Kind == source.Shell && (ran(step) || step.Outcome == record.Running) && Executes(step.Text)
}

// StartsTurn reports whether a step opens a new turn.
func StartsTurn(step *source.Step) bool {
	return step.Kind == source.Turn || step.Kind == source.Prompt && !step.Flags.Has(source.Queued|source.Feedback)
}
