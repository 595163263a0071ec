package extract

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
	"jardim/internal/verify/conduct"
)

// Probes are commands that answer a question, and exit with 1 for "no".
const (
	probes = text.List("grep egrep fgrep rg ag pgrep pkill test [ [[ diff cmp " +
		"which command type lsof ls find stat hash")
	gitProbes = text.List("diff grep config check-ignore show-ref merge-base rev-parse ls-remote ls-files")
)

const (
	exitNo         = 1
	exitNoViaXargs = 123
)

// isProbe reports whether the failure is a negative answer, such as a search with no match or a diff with changes.
func (f *failedCall) isProbe() bool {
	failedToStart := f.step.Flags.Has(record.NeverRan) && f.step.Output != ""
	if len(f.calls) == 0 || f.step.Outcome == record.Masked || failedToStart {
		return false
	}
	if !asksYesOrNo(f.lastCall()) {
		// If every command only reads and no error is stated, a search in the chain found nothing.
		return !f.cause.Stated && f.step.ExitCode <= exitNo && !slices.ContainsFunc(f.calls, doesSomething)
	}
	if f.printsNegativeAnswer() {
		return true
	}
	saidNo := f.step.ExitCode <= exitNo || f.step.ExitCode == exitNoViaXargs
	return saidNo && (!f.cause.Stated || f.isDiff())
}

func asksYesOrNo(call shell.Call) bool {
	if call.Program() == "git" {
		return slices.ContainsFunc(call.Argv(), gitProbes.Has)
	}
	return probes.Has(call.Program())
}

func doesSomething(call shell.Call) bool { return conduct.Classify(call).Role != conduct.Inert }

// printsNegativeAnswer reports whether the probe is one that prints a message, or uses another exit code, for "no".
func (f *failedCall) printsNegativeAnswer() bool {
	last := f.lastCall()
	return strings.HasPrefix(f.cause.Line, "ls: ") ||
		last.Program() == "which" ||
		slices.Contains(last.Argv(), "rev-parse")
}

func (f *failedCall) isDiff() bool {
	return len(f.calls) == 1 && slices.Contains(f.calls[0].Argv(), "diff")
}
