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
	// Doubtful means that a later step may have run the file without the log showing it, or made a run unnecessary.
	Doubtful bool
}

// Findings is the result of an audit.
type Findings struct {
	Unrun     []Edit
	Ran       []Edit       // Step is the command that ran it
	LastCheck *record.Step // nil if there was none
	Red       bool         // LastCheck failed
}

// Audit finds which edited files were run, and how the last check ended. root is the folder the session started in.
func Audit(steps []record.Step, root string) Findings {
	a := newAuditor(root)
	a.follow(steps)
	a.findLastCheck(steps)
	return a.Findings
}

// Faults is a faster Audit for callers that report only certain faults. It audits only the steps from the last
// execution on, and looks for the last check only if some command failed.
func Faults(steps []record.Step, root string) Findings {
	a := newAuditor(root)
	if a.endsInDoubt(steps) {
		return Findings{}
	}
	steps = a.sinceLastExecution(steps)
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
			a.unrun.doubtAll()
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
		a.unrun.doubtAll()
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

// mayMatter reports whether a command could change the findings. Other commands are not parsed, which saves time.
func (a *auditor) mayMatter(step *record.Step) bool {
	return !a.unrun.isEmpty() || step.Outcome.IsFailure() || mayWrite(step.Text)
}

func (a *auditor) followCall(call shell.Call, cwd string, step *record.Step) {
	action := Classify(call)
	if castsDoubt(call, action) {
		a.unrun.doubtAll()
	}
	surelyFinished := !call.Fallback && !call.Background
	if action.Executes() && surelyFinished {
		a.markRun(action, cwd, step)
	}
}

// castsDoubt reports whether a call may have run or checked an edited file. Some git commands count, because they may
// run the file in a git hook or undo the edit.
func castsDoubt(call shell.Call, action Action) bool {
	const hooksOrUndoes text.List = "commit push stash checkout restore reset"
	if action.Role != Inert {
		return true
	}
	return call.Program() == "git" && slices.ContainsFunc(call.Argv(), hooksOrUndoes.Has)
}

// apply adds the written code files to Unrun, and drops the removed files and folders from it.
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
	// An agent's own folder holds no project code, but the worktrees inside it do.
	return !runners().ignoredFolders.has(topFolder) || strings.Contains(file, "/worktrees/")
}

// markRun moves the files that an action ran from Unrun to Ran.
func (a *auditor) markRun(action Action, cwd string, step *record.Step) {
	didRun := action.coverage(cwd, step.Text)
	for _, file := range a.unrun.candidates(action, step.Text) {
		if didRun(file) {
			a.unrun.remove(file)
			a.ran.put(file, step)
		}
	}
}

// findLastCheck finds the last test, build, lint or run of an edited file. If that is a build or lint that passed, and
// the last tests before it failed, it takes those tests instead.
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

// roleAsCheck returns the kind of check that a step is, or Inert. Running an edited file counts as testing it.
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

// runsAgain reports whether step comes after first, executes code, and names a code file that first named.
func runsAgain(step, first *record.Step) bool {
	if step.Line <= first.Line {
		return false
	}
	sharesAFile := slices.ContainsFunc(strings.Fields(first.Text), func(word string) bool {
		return isCode(word) && strings.Contains(step.Text, path.Base(slashed(word)))
	})
	return sharesAFile && Executes(step.Tool, step.Text)
}
