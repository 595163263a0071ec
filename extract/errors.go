package extract

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/model/record"
	"jardim/internal/read/failure"
	"jardim/internal/read/shell"
	"jardim/internal/verify/conduct"
)

const commandShown = 2000

// failedCall holds the facts that are used to classify a failure.
type failedCall struct {
	step    *record.Step
	command string       // "" unless it ran in a shell
	calls   []shell.Call // the simple commands in it
	output  string
	cause   failure.Cause

	match    knowledge.Match // its Trap is nil if the catalogue has none
	trapLine string          // the line that matched the trap, which may differ from cause.Line

	culprit shell.Call     // used to classify the failure even if uncertain, but then never shown
	certain bool           // whether the culprit is certain
	action  conduct.Action // what the culprit does
}

func errorRecord(step *record.Step, later []record.Step, base *knowledge.Base) record.Record {
	f := examine(step, base)
	r := record.Record{
		ID:      record.NewID(record.Error, step.Key),
		Kind:    record.Error,
		Line:    step.ResultLine,
		Time:    step.Time,
		Tool:    step.Tool,
		Hidden:  step.Outcome == record.Masked,
		Command: f.command,
		Problem: cmp.Or(f.cause.Line, "exit "+strconv.Itoa(step.ExitCode)),
	}
	if f.certain {
		r.Culprit = text.Cut(callText(f.culprit), commandShown)
	}
	switch {
	case f.isNoise():
		r.Class = record.Noise
		r.Signature = "no result: " + f.lastCall().Program()
		return r
	case f.isHabit():
		r.Class = record.Habit
		r.Trap = f.match.Trap.ID
		r.Subject = f.subject()
		r.Signature = r.Trap + ":" + r.Subject
		r.Problem = cmp.Or(f.trapLine, r.Problem)
	case f.isWork():
		r.Class = record.Work
		r.Signature = f.signature()
		return r
	default:
		r.Class = record.Unclear
		r.Signature = f.signature()
	}
	if f.certain {
		r.Retry = retryOf(f.culprit, f.output, later)
	}
	return r
}

func examine(step *record.Step, base *knowledge.Base) failedCall {
	f := failedCall{step: step, output: step.Output}
	switch step.Kind {
	case record.ShellCall:
		f.command = text.Cut(step.Text, commandShown)
		f.calls = shell.ParseFor(step.Tool, step.Text).Calls()
	case record.EditCall:
		f.output, _, _ = strings.Cut(f.output, "\n") // the rest quotes the user's file
	}
	f.cause = failure.CauseOf(f.output)
	f.findTrap(base)
	shown := evidence{match: f.match, line: cmp.Or(f.trapLine, f.cause.Line), output: f.output}
	f.culprit, f.certain = culpritOf(f.calls, shown)
	f.action = conduct.Classify(f.culprit)
	return f
}

func (f *failedCall) findTrap(base *knowledge.Base) {
	statements := failure.Statements(f.output)
	var line int
	f.match, line = base.MatchError(f.command, statements)
	if f.match.Trap == nil {
		if english := failure.InEnglish(statements); english != statements {
			f.match, line = base.MatchError(f.command, english)
		}
	}
	if f.match.Trap != nil {
		f.trapLine = failure.CauseOf(strings.Split(statements, "\n")[line]).Line
	}
}

func (f *failedCall) lastCall() shell.Call { return f.calls[len(f.calls)-1] }

func (f *failedCall) program() string { return cmp.Or(f.culprit.Program(), f.step.Tool) }

// isNoise reports whether the failure is only a probe's negative answer, and not an error in the catalogue.
func (f *failedCall) isNoise() bool {
	if !f.isProbe() {
		return false
	}
	if f.match.Trap == nil {
		return true
	}
	// A diff prints lines of the files, which may look like any error.
	return f.match.Trap.Command == "" && f.step.Output != "" && f.isDiff()
}

// isHabit reports whether the failure matches a trap in the catalogue. A broad trap does not count if the
// message comes from the project's own program or tests.
func (f *failedCall) isHabit() bool {
	trap := f.match.Trap
	if trap == nil {
		return false
	}
	if !trap.Broad {
		return true
	}
	ownProgram := trap.PerProgram && f.action.Role == conduct.Runs && !shell.MultiTools.Has(f.program())
	ownGoCode := f.program() == "go" && f.action.Executes()
	return !f.cause.InOwnCode && !ownProgram && !ownGoCode
}

// isWork reports whether a failure that is not a habit is a normal part of development, such as a failing test.
func (f *failedCall) isWork() bool {
	inProject := f.cause.InOwnCode || f.match.Trap != nil
	failedCheck := f.action.Checks() && !f.cause.BySystem
	if inProject || failedCheck || strings.Contains(f.output, "Merge conflict in") {
		return true
	}
	// Failures with no stated cause cannot be grouped with each other.
	unexplained := f.step.Kind == record.ShellCall && !f.cause.Stated
	return unexplained && (f.action.Executes() || f.cause.Line == "")
}

func (f *failedCall) subject() string {
	if f.match.Trap.PerProgram {
		return strings.TrimSpace(f.program() + " " + f.match.Subject)
	}
	return f.match.Subject
}

// signature returns the text that failures are grouped by. It includes the command if the message is too vague.
func (f *failedCall) signature() string {
	const enoughWords = 3
	signature := failure.Signature(f.cause)
	if f.cause.Stated && len(text.Words(signature)) >= enoughWords {
		return signature
	}
	return strings.TrimSpace(headOf(f.culprit, f.step.Tool) + ": " + signature)
}

// headOf returns the program with its subcommand or script.
func headOf(call shell.Call, tool string) string {
	const headWords, tooLong = 3, 40
	argv := call.Argv()
	if len(argv) == 0 {
		return tool
	}
	head := call.Program()
	for _, arg := range argv[1:min(len(argv), headWords)] {
		if shell.IsPlain(arg) && arg[0] != '-' && len(arg) < tooLong {
			head += " " + shell.Base(arg)
		}
	}
	return head
}

// runsJardim is true of a line with one of jardim's own calls. Those quote old errors, and exit 1 to give a verdict.
func runsJardim(step *record.Step) bool {
	if step.Kind != record.ShellCall || !strings.Contains(step.Text, "jardim") {
		return false
	}
	return slices.ContainsFunc(shell.ParseFor(step.Tool, step.Text).Calls(), func(call shell.Call) bool {
		_, is := call.Jardim()
		return is
	})
}
