package claude

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// helperTools are the tools whose work does not appear in the transcript.
const helperTools text.List = "Task Agent Workflow Monitor"

// Prefixes of the client's error messages.
const (
	exitCodeLabel = "Exit code"
	misuseTag     = "<tool_use_error>"
)

func (r *reader) call(id, tool string, input value) {
	step := record.Step{Kind: record.OtherTool, CallID: id, Tool: tool}
	switch tool {
	case "Bash", "PowerShell":
		readCommand(&step, input)
	case "Write", "Edit", "MultiEdit":
		step.Kind = record.EditCall
		step.Text = input.Get("file_path").Text()
	case "NotebookEdit":
		step.Kind = record.EditCall
		step.Text = input.Get("notebook_path").Text()
	case "Batch":
		r.batch(id, input)
	default:
		step.Fields = transcript.FieldsOf(tool, input)
		if helperTools.Has(tool) || transcript.MayRunCode(tool) {
			step.Kind = record.Helper
		}
	}
	if step.Kind == record.EditCall && r.OnEdit != nil {
		written := dialect.WrittenIn(input, step.Paths())
		r.OnEdit(transcript.Edit{Tool: tool, Path: step.Text, Text: written, Cwd: r.Cursor.Cwd})
	}
	r.Call(step)
}

func readCommand(step *record.Step, input value) {
	command := input.Get("command")
	if !command.IsString() {
		return
	}
	step.Kind = record.ShellCall
	step.Text = command.Text()
	if transcript.DescriptionPredicts(input.Get("description").Text()) {
		step.Flags |= record.Predicted
	}
}

// batch adds the calls that a batch holds. They get no results of their own.
func (r *reader) batch(id string, input value) {
	for i, inner := range input.Get("invocations").Elements() {
		if tool := inner.Get("tool_name").Text(); tool != "Batch" {
			part := transcript.PartID(id, i+1)
			r.call(part, tool, inner.Get("input"))
			r.SetResult(part, transcript.Result{Outcome: record.Unknown})
		}
	}
}

func (r *reader) result(b block) {
	id := b.id.Text()
	if id == "" {
		id = fmt.Sprintf("%s %x", r.identity(), text.Hash(string(b.content)))
	}
	switch {
	case b.isError.True():
		r.failed(id, b.content)
	case r.background.IsString(), bytes.HasPrefix(b.content, []byte(`"Command running in background`)):
		r.SetResult(id, transcript.Result{Outcome: record.Running})
	default:
		r.SetResult(id, transcript.Exited(0, b.content))
	}
}

func (r *reader) failed(id string, output value) {
	message := strings.TrimSpace(transcript.TextOf(output, transcript.PromptLimit))
	result := transcript.Result{Outcome: r.outcomeOf(strings.TrimPrefix(message, misuseTag)), Output: output}
	if strings.HasPrefix(message, exitCodeLabel) {
		result.ExitCode, _ = transcript.NumberAfter(message, exitCodeLabel)
	} else if r.neverRan(message) {
		result.Flags = record.NeverRan
	}
	r.SetResult(id, result)
	if result.Outcome != record.Refused {
		return
	}
	r.Cursor.Context |= record.AfterInterrupt
	if r.isPerson() {
		r.Prompt(refusalFeedback(message), id, record.Feedback)
	}
}

// neverRan reports whether an error message with no exit code means that the call did not start.
func (r *reader) neverRan(message string) bool {
	if strings.HasPrefix(message, misuseTag) {
		return true
	}
	return statesExitCodes(r.version) && !strings.HasPrefix(message, "Command timed out")
}

// statesExitCodes reports whether the client is 2.1 or later, where every shell failure starts with its exit code.
func statesExitCodes(version value) bool {
	first, rest, _ := strings.Cut(version.Text(), ".")
	major, _ := strconv.Atoi(first)
	return major > 2 || (major == 2 && !strings.HasPrefix(rest, "0."))
}

func isNotification(words string) bool { return strings.HasPrefix(words, "<task-notification>") }

// backgroundEnded sets the result of a background command from its notification.
func (r *reader) backgroundEnded(notification string) {
	id := transcript.Element(notification, "tool-use-id")
	code, found := transcript.NumberAfter(transcript.Element(notification, "summary"), "exit code")
	if found && r.Step(id) != nil {
		r.SetResult(id, transcript.Exited(code, nil))
	}
}

// hookAnswered reads a hook's answer. If jardim corrected a command, the log has the new one only here.
func (r *reader) hookAnswered() {
	if !bytes.Contains(r.attachment, []byte("updatedInput")) || !bytes.Contains(r.attachment, []byte("jardim")) {
		return
	}
	input := r.attachment.Get("stdout").Inside().Get("hookSpecificOutput", "updatedInput")
	r.Rewrote(r.attachment.Get("toolUseID").Text(), input.Get("command").Text())
}
