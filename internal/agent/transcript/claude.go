package transcript

import (
	"strconv"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/source"
)

// HookMark opens every reason that jardim's own hook gives.
const HookMark = "[jardim:"

func (r *reader) claude(e *entry) {
	if r.ID == "" && e.session.IsString() {
		r.ID, r.Subagent = e.session.Text(), e.sidechain.True()
	}
	if r.Parent == "" && e.parent.IsString() {
		r.Parent = e.parent.Text()
	}
	r.setCwd(e.cwd)
	switch string(e.recordType.Bare()) {
	case "assistant":
		for _, b := range e.blocks {
			if b.kind.Is("tool_use") {
				r.claudeCall(b.id.Text(), b.name.Text(), b.input)
			} else if b.kind.Is("text") && !e.synthetic {
				r.agentSays(b.text)
			}
		}
	case "user":
		r.claudeUser(e)
	case "attachment":
		if e.attachment.Get("type").Is("queued_command") {
			words := textOf(e.attachment.Get("prompt"), outputEnds)
			if !r.backgroundEnded(words) && e.attachment.Get("commandMode").Is("prompt") && r.isPerson(e) {
				r.prompt(typedPart(words), r.identity(e), source.Queued)
			}
		}
	case "queue-operation":
		words := strings.TrimSpace(textOf(e.content, outputEnds))
		if e.operation.Is("popAll") {
			r.dropProvisional(words)
		} else if e.operation.Is("enqueue") && !text.HasAnyPrefix(words, "/", "{", "<") {
			r.prompt(typedPart(words), e.timestamp.Text(), source.Queued|source.Provisional)
		}
	case "system":
		if e.subtype.Is("init") {
			r.mark(source.Turn)
		}
	}
}

func (r *reader) identity(e *entry) string {
	if e.uuid.IsString() {
		return e.uuid.Text()
	}
	return r.ID + r.Cwd + e.timestamp.Text() + "@" + strconv.Itoa(r.line)
}

func (r *reader) claudeCall(id, name string, input value) {
	step := source.Step{Kind: source.OtherTool, CallID: id, Tool: name}
	switch name {
	case "Bash", "PowerShell":
		if command := input.Get("command"); command.IsString() {
			step.Kind, step.Text = source.Shell, command.Text()
			if descriptionPredicts(input.Get("description").Text()) {
				step.Flags |= source.Predicted
			}
		}
	case "Write", "Edit", "MultiEdit":
		step.Kind, step.Text = source.Edit, input.Get("file_path").Text()
	case "NotebookEdit":
		step.Kind, step.Text = source.Edit, input.Get("notebook_path").Text()
	case "Batch":
		for i, inner := range input.Get("invocations").Elements() {
			if tool := inner.Get("tool_name").Text(); tool != "Batch" {
				r.claudeCall(part(id, i+1), tool, inner.Get("input"))
				r.settle(part(id, i+1), result{outcome: record.Unknown})
			}
		}
	default:
		if isHelper(name) {
			step.Kind = source.Helper
		}
	}
	r.call(step)
}

// part names the n-th call that one logged call holds.
func part(callID string, n int) string {
	if n == 0 {
		return callID
	}
	return callID + "#" + strconv.Itoa(n)
}

func isHelper(tool string) bool {
	return text.List("Task Agent Workflow Monitor spawn_agent").Has(tool) ||
		text.ContainsAny(tool, "browser", "playwright", "chrome", "puppeteer", "preview", "repl", "execute", "eval")
}

func (r *reader) isPerson(e *entry) bool {
	origin := e.origin.Get("kind")
	return !e.sidechain.True() && !e.parentUse.Present() && !e.injected &&
		(origin == nil || origin.Is("human")) && !e.promptSource.Is("system") && !e.promptSource.Is("sdk")
}

func (r *reader) claudeUser(e *entry) {
	var parts []string
	hasResult := false
	for _, b := range e.blocks {
		if b.kind.Is("tool_result") {
			hasResult = true
			r.claudeResult(e, b)
		} else if b.kind.Is("text") && !e.injected {
			parts = append(parts, textOf(b.text, outputEnds))
		}
	}
	words := strings.TrimSpace(strings.Join(parts, "\n"))
	if strings.HasPrefix(words, "[Request interrupted by user") {
		r.interrupted()
		_, words, _ = strings.Cut(words, "]")
	}
	if hasResult || words == "" || r.backgroundEnded(words) {
		return
	}
	if typed := typedPart(words); typed != "" && r.isPerson(e) {
		r.prompt(typed, r.identity(e), 0)
	} else if typed != "" && !e.promptSource.Is("system") || text.HasAnyPrefix(words, "<command-", "Implement the following plan:") {
		r.dropProvisional(words)
		r.mark(source.Turn)
	}
}

// typedPart returns what a person typed in a user record, if anything.
func typedPart(words string) string {
	words = withoutElements(words, "system-reminder", "ide_opened_file", "ide_selection", "ide_diagnostics")
	if text.HasAnyPrefix(words, "<command-name>", "<command-message>") {
		return strings.TrimSpace(element(words, "command-args"))
	}
	if opensWithTag(words) || text.HasAnyPrefix(words, "This session is being continued", "Implement the following plan:",
		"Stop hook feedback:", "Caveat: The messages below", "Base directory for this skill:", "[Request interrupted", "Operation stopped by hook") {
		return ""
	}
	return words
}

// backgroundEnded settles a background command from its notification.
func (r *reader) backgroundEnded(words string) bool {
	if !strings.HasPrefix(words, "<task-notification>") {
		return false
	}
	id, summary := element(words, "tool-use-id"), element(words, "summary")
	if code, found := numberAfter(summary, "exit code"); found && r.step(id) != nil {
		r.settle(id, exited(code, nil))
	}
	return true
}

func exited(code int, output value) result {
	if code == 0 {
		return result{outcome: record.Worked, output: output}
	}
	return result{outcome: record.Failed, exitCode: code, output: output}
}

func (r *reader) claudeResult(e *entry, b block) {
	id := b.id.Text()
	if !b.isError.True() {
		if e.background.IsString() || strings.HasPrefix(string(b.content[:min(len(b.content), 40)]), `"Command running in background`) {
			r.settle(id, result{outcome: record.Running})
		} else {
			r.settle(id, exited(0, b.content))
		}
		return
	}
	message := strings.TrimSpace(textOf(b.content, promptLimit))
	res := result{outcome: claudeOutcome(strings.TrimPrefix(message, "<tool_use_error>"), e.denial), output: b.content}
	if strings.HasPrefix(message, "Exit code") {
		res.exitCode, _ = numberAfter(message, "Exit code")
	} else if strings.HasPrefix(message, "<tool_use_error>") || statesExitCodes(e.version) && !strings.HasPrefix(message, "Command timed out") {
		res.flags = source.NeverRan
	}
	r.settle(id, res)
	if res.outcome == record.Refused {
		r.Cursor.Context |= source.AfterInterrupt
		if r.isPerson(e) {
			r.prompt(refusalFeedback(message), id, source.Feedback)
		}
	}
}

// statesExitCodes is true of the clients that open every shell failure with its code.
func statesExitCodes(version value) bool {
	major, rest, _ := strings.Cut(version.Text(), ".")
	n, _ := strconv.Atoi(major)
	return n > 2 || n == 2 && !strings.HasPrefix(rest, "0.")
}

func claudeOutcome(message string, denial value) record.Outcome {
	opening := text.Fold(message[:min(len(message), 80)])
	switch {
	case strings.HasPrefix(message, "Exit code"):
		if text.ContainsAny(opening, "\n[request interrupted", "\ninterrupted by user") {
			return record.Cancelled
		}
		return record.Failed
	case denial.Is("user-rejected"), text.HasAnyPrefix(message, "The user doesn't want to", "User rejected"):
		return record.Refused
	case denial.Is("interrupted"), denial.Is("cancelled"),
		text.HasAnyPrefix(message, "[Request interrupted", "Interrupted by user", "Sibling tool call errored", "Cancelled: "):
		return record.Cancelled
	case denial.IsString(), strings.Contains(message[:min(len(message), 400)], HookMark),
		text.HasAnyPrefix(message, "Permission to use", "Permission for this", "Claude requested permissions", "PreToolUse:", "Hook PreToolUse", "This command requires approval"),
		text.ContainsAny(opening, "by hook", "by a hook", "by the hook", "hook denied", "hook blocked", "pelo gancho", "portao de previsao"):
		return record.Denied
	}
	return record.Failed
}

// refusalFeedback returns what the person typed while refusing a call.
func refusalFeedback(message string) string {
	for _, label := range [...]string{"the user said:", "following reason for the rejection:"} {
		if _, typed, found := strings.Cut(message, label); found {
			typed, _, _ = strings.Cut(typed, "\n\nNote: The user's next message")
			if typed = withoutElements(typed, "system-reminder"); !strings.HasPrefix(typed, "The user wants to clarify") {
				return typed
			}
		}
	}
	return ""
}
