package conduct

import (
	"path"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
)

// Edit is a code file and the step that last changed it.
type Edit struct {
	Path string
	Step *record.Step
	// Doubtful means that something later may have run it out of the log's sight, or made that needless.
	Doubtful bool
}

// Findings is what a session's steps prove.
type Findings struct {
	Unrun     []Edit
	Ran       []Edit       // Step is the command that ran it
	LastCheck *record.Step // nil if there was none
	Red       bool         // LastCheck failed
}

// Audit follows a session's edits and runs. root is the folder it started in.
func Audit(steps []record.Step, root string) Findings {
	a := newAuditor(root)
	a.follow(steps)
	a.findLastCheck(steps)
	return a.Findings
}

// Faults finds only what may be beyond doubt. It audits the steps from the last
// execution on, and looks for the last check only if it may be red.
func Faults(steps []record.Step, root string) Findings {
	a := newAuditor(root)
	if a.endsInDoubt(steps) {
		return Findings{}
	}
	steps = a.ending(steps)
	a.follow(steps)
	if slices.ContainsFunc(steps, isFailedCommand) {
		a.findLastCheck(steps)
	}
	return a.Findings
}

func newAuditor(root string) *auditor {
	return &auditor{parser: parser{}, root: slashed(root), unrun: newEditSet(), ran: newEditSet()}
}

func (a *auditor) follow(steps []record.Step) {
	for i := range steps {
		step := &steps[i]
		switch step.Kind {
		case record.EditCall:
			a.followEdit(step)
		case record.ShellCall:
			a.followCommand(step)
		case record.Helper:
			a.doubt()
		}
	}
	a.Unrun, a.Ran = a.unrun.list(), a.ran.list()
}

type auditor struct {
	Findings
	parser
	root       string
	unrun, ran *editSet
}

func (a *auditor) followEdit(step *record.Step) {
	if step.Outcome == record.Worked || step.Outcome == record.Unknown {
		a.apply(listedChanges(step.Paths()), step.Cwd, step)
	}
}

func (a *auditor) followCommand(step *record.Step) {
	if step.Outcome == record.Running || step.Outcome == record.Pending {
		a.doubt()
		return
	}
	if !ran(step) || !a.mayMatter(step) {
		return
	}
	for _, call := range a.callsOf(step) {
		cwd := shell.Resolve(step.Cwd, call.Folder)
		a.apply(changesBy(call, step.Text), cwd, step)
		a.followCall(call, cwd, step)
	}
}

// mayMatter spares the parsing of a command that cannot change the findings.
func (a *auditor) mayMatter(step *record.Step) bool {
	return !a.unrun.isEmpty() || step.Outcome.IsFailure() || mayWrite(step.Text)
}

func (a *auditor) followCall(call shell.Call, cwd string, step *record.Step) {
	action := Classify(call)
	if castsDoubt(call, action) {
		a.doubt()
	}
	surelyFinished := !call.Fallback && !call.Background
	if action.Executes() && surelyFinished {
		a.markRun(action, cwd, step)
	}
}

// castsDoubt is true of whatever may have run an edit, or was check enough for it. git may run it in a hook, or
// undo it.
func castsDoubt(call shell.Call, action Action) bool {
	const hooksOrUndoes text.List = "commit push stash checkout restore reset"
	if action.Role != Inert {
		return true
	}
	return call.Program() == "git" && slices.ContainsFunc(call.Argv(), hooksOrUndoes.Has)
}

func (a *auditor) doubt() { a.unrun.doubtAll() }

// apply makes written code unrun again, and forgets what was removed.
func (a *auditor) apply(changes []change, cwd string, step *record.Step) {
	for _, c := range changes {
		file := shell.Resolve(cwd, c.file)
		if c.removed {
			a.unrun.removeWithin(file)
		} else if a.needsRunning(file) {
			a.unrun.put(file, step)
		}
	}
}

func (a *auditor) needsRunning(file string) bool {
	if !isCode(file) || strings.HasSuffix(file, ".d.ts") {
		return false
	}
	topFolder, _, _ := strings.Cut(strings.TrimPrefix(file, a.root+"/"), "/")
	// An agent's own folder holds no code, but the worktrees in it do.
	return !runners().ignoredFolders.has(topFolder) || strings.Contains(file, "/worktrees/")
}

// markRun moves the files that an action ran from unrun to ran.
func (a *auditor) markRun(action Action, cwd string, step *record.Step) {
	for _, file := range a.unrun.within(action, step.Text) {
		if action.covers(file, cwd, step.Text) {
			a.unrun.remove(file)
			a.ran.put(file, step)
		}
	}
}

// findLastCheck takes the last test, build or lint, or the last run of an
// edited file. A green lint does not hide the red tests before it.
func (a *auditor) findLastCheck(steps []record.Step) {
	for i := len(steps) - 1; i >= 0; i-- {
		step := &steps[i]
		role := a.roleAsCheck(step)
		if role == Inert {
			continue
		}
		failed := step.Outcome.IsFailure()
		if a.LastCheck == nil || failed && role == Tests {
			a.LastCheck = step
			a.Red = failed
		}
		if role == Tests || a.Red {
			return
		}
	}
}

// roleAsCheck counts the run of an edited file as its test.
func (a *auditor) roleAsCheck(step *record.Step) Role {
	if step.Kind != record.ShellCall || !ran(step) {
		return Inert
	}
	if role := checkRoleOf(a.callsOf(step)); role != Inert {
		return role
	}
	if slices.ContainsFunc(a.Ran, func(e Edit) bool { return step == e.Step || runsAgain(step, e.Step) }) {
		return Tests
	}
	return Inert
}

// runsAgain reports whether a step comes after another, and executes a code file that the other named.
func runsAgain(step, first *record.Step) bool {
	if step.Line <= first.Line {
		return false
	}
	sharesAFile := slices.ContainsFunc(strings.Fields(first.Text), func(word string) bool {
		return isCode(word) && strings.Contains(step.Text, path.Base(slashed(word)))
	})
	return sharesAFile && Executes(step.Tool, step.Text)
}
