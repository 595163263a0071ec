package transcript

import (
	"cmp"
	"strconv"
	"strings"

	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/failure"
	"jardim/internal/read/redact"
)

const (
	commandLimit = 64 << 10
	maskedEnds   = 4 << 10 // how much of each end of an output is searched for a hidden failure
)

// Result is how a call ended.
type Result struct {
	Outcome  record.Outcome
	ExitCode int
	Output   jsonscan.Value // undecoded, because most outputs are never needed
	Flags    record.Flags
}

// Exited is the result of a call that ended with an exit code.
func Exited(code int, output jsonscan.Value) Result {
	if code == 0 {
		return Result{Outcome: record.Worked, Output: output}
	}
	return Result{Outcome: record.Failed, ExitCode: code, Output: output}
}

// PartID returns the id of the n-th call inside a batch or a script.
func PartID(callID string, n int) string {
	if n == 0 {
		return callID
	}
	return callID + "#" + strconv.Itoa(n)
}

// MayRunCode reports whether a tool's name suggests a browser or an interpreter.
func MayRunCode(tool string) bool {
	return text.ContainsAny(tool, "browser", "playwright", "chrome", "puppeteer", "preview", "repl", "execute", "eval")
}

// CallText redacts and shortens a command, or an edit's paths, for storing in a step.
func CallText(written string) string { return text.Cut(redact.Text(written), commandLimit) }

// Call adds a tool call, joining it to its result if that came first.
func (b *Builder) Call(step record.Step) { b.call(step, step.CallID) }

// CallWithIdentity is Call for logs that reuse call ids. identity distinguishes the calls that share an id.
func (b *Builder) CallWithIdentity(step record.Step, identity string) {
	identity = step.CallID + " " + identity
	earlier := b.Step(step.CallID)
	if earlier != nil && !earlier.Flags.Has(record.Orphan) && earlier.Key != text.Hash(identity, step.Text) {
		delete(b.calls, step.CallID)
	}
	b.call(step, identity)
}

func (b *Builder) call(step record.Step, identity string) {
	if b.OnEdit != nil {
		return
	}
	b.agentActed()
	if step.Kind == record.EditCall {
		b.Cursor.Context |= record.AfterEdit
	}
	b.fillDefaults(&step, identity)
	early := b.Step(step.CallID)
	if early == nil {
		b.add(step)
		return
	}
	if !early.Flags.Has(record.Orphan) {
		return // the log repeats the call
	}
	copyResult(&step, early)
	b.Drop(early)
	if step.Kind != record.OtherTool || step.Outcome != record.Worked || step.Fields != "" {
		b.add(step)
	}
}

// fillDefaults sets the fields of a call that readers leave empty, and redacts its text.
func (b *Builder) fillDefaults(step *record.Step, identity string) {
	if step.CallID == "" {
		step.CallID = b.ID + "@" + strconv.Itoa(b.Line)
	}
	if step.Cwd == "" {
		step.Cwd = b.Cursor.Cwd
	}
	if step.Kind == record.ShellCall && commentPredicts(step.Text) {
		step.Flags |= record.Predicted
	}
	if step.Kind == record.ShellCall {
		b.noteBranch(step)
	}
	step.Key = text.Hash(cmp.Or(identity, step.CallID), step.Text)
	step.Text = CallText(step.Text)
	step.Outcome = record.Pending
}

func copyResult(step, orphan *record.Step) {
	step.Outcome = orphan.Outcome
	step.ExitCode = orphan.ExitCode
	step.Output = orphan.Output
	step.ResultLine = orphan.ResultLine
	step.Flags |= orphan.Flags &^ record.Orphan
}

// SetResult gives a call its result, or keeps the result until the call is added. The first failure or
// success is final.
func (b *Builder) SetResult(callID string, result Result) {
	if callID == "" || b.OnEdit != nil {
		return
	}
	step := b.Step(callID)
	if step == nil {
		b.Cursor.Acted = true // the call is not in the log, but it was made
		step = b.addOrphan(callID)
	}
	if isFinal(step.Outcome) {
		step.Flags |= result.Flags & record.Confirmed
		return
	}
	if step.Outcome == record.Unknown && result.Outcome == record.Unknown {
		return
	}
	step.Outcome = result.Outcome
	step.ExitCode = result.ExitCode
	step.ResultLine = b.Line
	step.Flags |= result.Flags
	if b.OnOutput != nil && step.Kind == record.ShellCall && !result.Flags.Has(record.NeverRan) {
		b.OnOutput(redact.Text(TextOf(result.Output, MaxLine)))
	}
	b.keepFailureOutput(step, result.Output)
}

// addOrphan adds a placeholder step for a result whose call has not been read.
func (b *Builder) addOrphan(callID string) *record.Step {
	return b.add(record.Step{
		Kind:    record.OtherTool,
		Key:     text.Hash(callID, ""),
		CallID:  callID,
		Outcome: record.Pending,
		Flags:   record.Orphan,
	})
}

func isFinal(outcome record.Outcome) bool {
	return outcome != record.Pending && outcome != record.Running && outcome != record.Unknown
}

// keepFailureOutput keeps an excerpt of a call's output only if it shows a failure. A call of an everyday
// tool is dropped unless it went wrong.
func (b *Builder) keepFailureOutput(step *record.Step, output jsonscan.Value) {
	earlier := step.Output
	step.Output = ""
	switch step.Outcome {
	case record.Failed:
		step.Output = excerptAfter(earlier, WithoutHeader(TextOf(output, OutputEnds)))
	case record.Running: // the error may be printed before the exit code is known
		step.Output = earlier
		if failure.MayShowFailure(output) {
			step.Output = excerptAfter(earlier, WithoutHeader(TextOf(output, maskedEnds)))
		}
	case record.Worked, record.Unknown:
		if step.Kind == record.ShellCall {
			step.Flags |= emptyOutputFlags(output)
		}
		if step.Kind == record.OtherTool && step.Fields == "" && !step.Flags.Has(record.Orphan) {
			b.Drop(step)
		} else if mayHideFailure(step) {
			detectHiddenFailure(step, output)
		}
	default:
	}
}

// emptyOutputFlags returns the flags for an output that is empty, or says that nothing was found.
func emptyOutputFlags(output jsonscan.Value) record.Flags {
	const short = 300 // bytes
	if len(output) > short {
		return 0
	}
	body := strings.TrimSpace(WithoutHeader(TextOf(output, short)))
	switch {
	case body == "", strings.HasPrefix(body, "(") && strings.HasSuffix(body, "no output)"):
		return record.Silent
	case text.ContainsAny(text.LowerASCII(body), "no tests", "no test files", "no files", "running 0 tests"):
		return record.FoundNothing
	}
	return 0
}

// excerptAfter returns an excerpt of output, preceded by what the same job printed earlier.
func excerptAfter(earlier, output string) string {
	if earlier != "" {
		output = earlier + "\n" + output
	}
	return failure.Excerpt(output)
}

func mayHideFailure(step *record.Step) bool {
	return step.Kind == record.ShellCall && (step.Outcome == record.Unknown || failure.CanMask(step.Text))
}

// detectHiddenFailure marks a command as failed if its output shows an error that its exit code does not.
func detectHiddenFailure(step *record.Step, output jsonscan.Value) {
	head := output[:min(len(output), maskedEnds)]
	tail := output[max(len(head), len(output)-maskedEnds):]
	if !failure.MayShowFailure(head) && !failure.MayShowFailure(tail) {
		return
	}
	if body := WithoutHeader(TextOf(output, maskedEnds)); failure.Masked(step.Text, body) {
		step.Outcome = record.Masked
		step.Output = failure.Excerpt(body)
	}
}

// WithoutHeader removes the header that a client puts before a command's output, and the text "(no output)".
func WithoutHeader(output string) string {
	if strings.TrimSpace(output) == "(no output)" {
		return ""
	}
	if text.HasAnyPrefix(output, "Chunk ID", "Command: ", "Exit code: ", "Wall time", "Script ", "Process ") {
		if _, body, found := strings.Cut(output, "Output:"); found {
			return body
		}
	}
	if strings.HasPrefix(output, "Exit code ") {
		_, output, _ = strings.Cut(output, "\n")
	}
	return output
}
