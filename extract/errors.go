package extract

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/model/record"
	"jardim/internal/model/source"
	"jardim/internal/read/failure"
	"jardim/internal/read/shell"
	"jardim/internal/verify/conduct"
)

const (
	retryWindow  = 5 // commands after a failure in which its fix is sought
	commandShown = 2000
)

func errorRecord(step *source.Step, later []source.Step, base *knowledge.Base) record.Record {
	r := record.Record{
		ID: record.NewID(record.Error, step.Key), Kind: record.Error, Line: step.ResultLine, Time: step.Time,
		Tool: step.Tool, Hidden: step.Outcome == record.Masked,
	}
	output := step.Output
	var calls []shell.Call
	if step.Kind == source.Shell {
		r.Command, calls = text.Cut(step.Text, commandShown), shell.Parse(step.Text).Calls()
	} else if lines := strings.SplitN(output, "\n", 3); step.Kind == source.Edit && len(lines) > 1 {
		output = lines[0] // the rest quotes the user's file
	}
	cause := failure.CauseOf(output)
	r.Problem = cmp.Or(cause.Line, fmt.Sprintf("exit %d", step.ExitCode))

	statements := failure.Statements(output)
	match, shownOn := base.MatchError(r.Command, statements)
	culprit, certain := culpritOf(calls, match.Subject, output)
	r.Culprit = text.Cut(callText(culprit), commandShown)
	program := cmp.Or(culprit.Program(), step.Tool)
	action := conduct.Classify(culprit)
	// A generic message from the project's own program or tests is that project's business.
	ownCode := cause.InOwnCode || action.Role == conduct.Runs && match.Trap != nil && match.Trap.PerProgram && !shell.MultiTools.Has(program) || program == "go" && action.Executes()

	switch {
	case isProbe(step, calls, cause) && (match.Trap == nil || match.Trap.Command == "" && step.Output != "" && isDiff(calls)):
		r.Class, r.Signature = record.Noise, "no result: "+calls[len(calls)-1].Program()
		return r
	case match.Trap != nil && (!match.Trap.Broad || !ownCode):
		r.Class, r.Trap, r.Subject = record.Habit, match.Trap.ID, match.Subject
		if match.Trap.PerProgram {
			r.Subject = strings.TrimSpace(program + " " + r.Subject)
		}
		r.Signature = r.Trap + ":" + r.Subject
		r.Problem = cmp.Or(failure.CauseOf(strings.Split(statements, "\n")[shownOn]).Line, r.Problem)
	default:
		r.Class, r.Signature = record.Unclear, failure.Signature(cause)
		if cause.InOwnCode || match.Trap != nil || strings.Contains(output, "Merge conflict in") || action.Checks() && !cause.BySystem {
			r.Class = record.Work
		}
		if !cause.Stated || len(text.Words(r.Signature)) < 3 {
			r.Signature = strings.TrimSpace(headOf(culprit, step.Tool) + ": " + r.Signature)
		}
		if step.Kind == source.Shell && !cause.Stated && (r.Class == record.Unclear && action.Executes() || cause.Line == "") {
			r.Class = record.Work // nothing says that two of these are alike
		}
	}
	if r.Class != record.Work && certain {
		r.Retry = retryOf(culprit, later)
	}
	return r
}

// probes answer "no" with exit code 1.
const (
	probes    = text.List("grep egrep fgrep rg ag pgrep pkill test [ [[ diff cmp which command type lsof ls find stat hash")
	gitProbes = text.List("diff grep config check-ignore show-ref merge-base rev-parse ls-remote ls-files")
)

// isProbe is true of a search with no match, a difference found, and the like.
func isProbe(step *source.Step, calls []shell.Call, cause failure.Cause) bool {
	if len(calls) == 0 || step.Outcome == record.Masked || step.Flags.Has(source.NeverRan) && step.Output != "" {
		return false
	}
	last := calls[len(calls)-1]
	program := last.Program()
	if !probes.Has(program) && (program != "git" || !slices.ContainsFunc(last.Argv(), gitProbes.Has)) {
		// Nothing but reading, and nothing said: some search in the chain found nothing.
		return !cause.Stated && step.ExitCode <= 1 && !slices.ContainsFunc(calls, func(c shell.Call) bool { return conduct.Classify(c).Role != conduct.Inert })
	}
	if strings.HasPrefix(cause.Line, "ls: ") || program == "which" || slices.Contains(last.Argv(), "rev-parse") {
		return true
	}
	return (step.ExitCode <= 1 || step.ExitCode == 123) && (!cause.Stated || isDiff(calls))
}

func isDiff(calls []shell.Call) bool {
	return len(calls) == 1 && slices.Contains(calls[0].Argv(), "diff")
}

// culpritOf picks the simple command that the failure is about. It is certain
// if the error names it, or if no other could have failed.
func culpritOf(calls []shell.Call, subject, output string) (best shell.Call, certain bool) {
	const acts, runsCode, programNamed, wordNamed = 2, 1, 4, 8
	bestScore, acting := -1, 0
	words := strings.FieldsFunc(output, func(r rune) bool { return strings.ContainsRune(" \n:'\"`", r) })
	named := func(arg string) bool {
		name, _, _ := strings.Cut(shell.Base(arg), "=")
		return subject != "" && strings.EqualFold(strings.TrimLeft(name, "-"), strings.TrimLeft(subject, "-")) ||
			strings.ContainsAny(arg, "*?/") && len(calls) > 1 && slices.Contains(words, arg)
	}
	for _, call := range calls {
		program := call.Program()
		if program == "" {
			continue
		}
		score := 0
		if !shell.OnlyReads(program) && !shell.FileTools.Has(program) {
			score, acting = acts, acting+1
		}
		if conduct.Classify(call).Role > conduct.Inert {
			score += runsCode
		}
		if slices.Contains(words, program) {
			score += programNamed
		}
		if slices.ContainsFunc(call.Words, func(word shell.Word) bool { return named(word.Value) }) {
			score += wordNamed
		}
		// In a chain of one program's commands, the later ones fail more often: add, commit, push.
		if score > bestScore || score == bestScore && program == best.Program() {
			best, bestScore = call, score
		}
	}
	return best, bestScore >= wordNamed || len(calls) == 1 || acting == 1 && bestScore >= acts
}

func callText(call shell.Call) string {
	var words []string
	for _, word := range slices.Concat(call.Assigns, call.Words) {
		words = append(words, word.Source)
	}
	return strings.Join(words, " ")
}

// headOf is the program with its subcommand or script.
func headOf(call shell.Call, tool string) string {
	argv := call.Argv()
	if len(argv) == 0 {
		return tool
	}
	head := call.Program()
	for _, arg := range argv[1:min(len(argv), 3)] {
		if shell.IsPlain(arg) && arg[0] != '-' && len(arg) < 40 {
			head += " " + shell.Base(arg)
		}
	}
	return head
}

// retryOf finds the near-identical command that worked soon after a failure.
func retryOf(failed shell.Call, later []source.Step) string {
	before := callText(failed)
	words := strings.Fields(before)
	if len(before) > 400 {
		return ""
	}
	seen := 0
	for i := 0; i < len(later) && seen < retryWindow; i++ {
		step := &later[i]
		if step.Kind != source.Shell {
			continue
		}
		seen++
		kept := 0
		for _, word := range words {
			if strings.Contains(step.Text, word) {
				kept++
			}
		}
		if step.Outcome != record.Worked || kept < len(words)-2 || kept*2 < len(words) || len(step.Text) > len(before)+200 {
			continue
		}
		for _, call := range shell.Parse(step.Text).Calls() {
			after := callText(call)
			if after == before {
				return "" // something else was the fix
			}
			if shell.OnlyReads(call.Program()) == shell.OnlyReads(failed.Program()) && call.Program() != "command" && nearlySame(words, strings.Fields(after)) {
				return after
			}
		}
	}
	return ""
}

// nearlySame allows a few words added or dropped, or one changed for a similar one.
func nearlySame(before, after []string) bool {
	missingFrom := func(have, want []string) []string {
		return slices.DeleteFunc(slices.Clone(want), func(word string) bool { return slices.Contains(have, word) })
	}
	dropped, added := missingFrom(after, before), missingFrom(before, after)
	kept := len(before) - len(dropped)
	if slices.Contains(added, "--help") || slices.Contains(added, "--version") {
		return false
	}
	if len(dropped) == 1 && len(added) == 1 {
		was, is := dropped[0], added[0]
		return kept >= 3 || kept > 0 && (was == before[0] || was[0] == '-' && is[0] == '-') || strings.HasSuffix(is, "/"+was) || levenshtein.ComputeDistance(was, is) <= max(1, len(was)/3)
	}
	return kept >= 2 && len(dropped) <= 1 && len(added) <= 4 || kept >= 3 && len(dropped)+len(added) <= 3
}
