package copilot

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// Keys in Cursor.Waiting: for a command that is still running, and for the message of a stop hook.
const (
	runningShell = "shell "
	heldStop     = "stop"
)

type reader struct {
	*transcript.Builder
	transcript.Fields // the current event
	data              transcript.Fields
}

// NewReader returns a reader for Copilot's events.
func (agent) NewReader(session *transcript.Builder) transcript.Reader {
	return &reader{Builder: session}
}

// Confidence says how sure it is that Copilot wrote the line.
func (r *reader) Confidence() transcript.Confidence {
	kind, data := r.Get("type"), r.Get("data")
	isStart := kind.Is("session.start") && data.Get("sessionId").IsString()
	isLinked := r.Get("parentId") != nil &&
		text.List("user.message assistant.message tool.execution_start").Has(string(kind.Bare()))
	return r.CertainIf(data.IsObject() && (isStart || isLinked))
}

// Apply adds the line to the session.
func (r *reader) Apply() {
	kind := string(r.Get("type").Bare())
	if kind == "hook.start" || kind == "system.message" { // large, and not used
		return
	}
	r.data.Parse(r.Get("data"))
	r.Sidechain = r.Get("agentId").Present() || r.data.Get("parentToolCallId").Present()
	if strings.HasPrefix(kind, "session.") {
		r.sessionEvent(kind)
	} else if !r.MetaOnly {
		r.conversationEvent(kind)
	}
}

func (r *reader) sessionEvent(kind string) {
	switch kind {
	case "session.start", "session.resume":
		r.ID = cmp.Or(r.ID, r.data.Get("sessionId").Text())
		r.SetCwd(r.data.Get("context").Get("cwd"))
		if r.Cwd == "" {
			r.SetCwd(jsonscan.String(workspaceFolder(r.Origin.Path)))
		}
	case "session.context_changed":
		r.SetCwd(r.data.Get("cwd"))
	}
}

// workspaceFolder reads the file beside a log, for the versions whose events name no folder.
func workspaceFolder(log string) string {
	if log == "" {
		return ""
	}
	workspace, _ := fsx.Read(filepath.Join(filepath.Dir(log), "workspace.yaml"))
	for line := range strings.Lines(string(workspace)) {
		if cwd, found := strings.CutPrefix(line, "cwd: "); found {
			return strings.Trim(strings.TrimSpace(cwd), `"'`)
		}
	}
	return ""
}

func (r *reader) conversationEvent(kind string) {
	switch kind {
	case "user.message":
		r.user(r.data.Get("content").Text())
	case "assistant.message":
		r.AgentMessage(r.data.Get("content"))
	case "tool.execution_start":
		input := r.data.Get("arguments").Unwrapped()
		tools.AddCall(r.Builder, dialect.LoggedCall{
			ID: r.data.Get("toolCallId").Text(), Tool: toolOf(r.data.Get("toolName").Text(), input), Input: input,
			Identity: r.Get("timestamp").Text(),
		})
	case "tool.execution_complete":
		r.complete(r.data.Get("toolCallId").Text())
	case "system.notification":
		if code, ended := r.data.Get("kind").Get("exitCode").Int(); ended {
			r.setShellResult(r.data.Get("kind").Get("shellId").Text(), transcript.Exited(code, nil))
		}
	case "hook.end":
		if output := r.data.Get("output"); output.Get("decision").Is("block") {
			r.Cursor.Waiting[heldStop] = digest(output.Get("reason").Text())
		}
	case "abort":
		r.Interrupted()
	}
}

func digest(words string) string { return fmt.Sprint(text.Hash(strings.TrimSpace(words))) }

func (r *reader) user(content string) {
	byStopHook := r.Cursor.Waiting[heldStop] == digest(content)
	byClient := r.data.Get("source").Present() && !r.data.Get("source").Is("user") ||
		r.data.Get("isAutopilotContinuation").True()
	switch {
	case byStopHook:
		delete(r.Cursor.Waiting, heldStop)
	case r.Sidechain:
		r.Mark(record.Turn)
	case !byClient:
		r.Prompt(transcript.AfterBlocks(content), r.Get("id").Text(), 0)
	}
}

// complete reads a call's result. It ignores a command that the user ran, which has no start event.
func (r *reader) complete(id string) {
	step := r.Step(id)
	output := r.data.Get("result").Get("content")
	switch {
	case step == nil:
	case !r.data.Get("success").True():
		r.failed(id, r.data.Get("error"))
	case step.Kind == record.ShellCall:
		r.commandEnded(id, output)
	case text.HasAnyPrefix(step.Tool, "read_", "stop_", "write_"): // a poll of a running command
		r.SetResult(id, transcript.Exited(0, nil))
		result, shell := shellResult(output)
		r.setShellResult(shell, result)
	default:
		r.SetResult(id, transcript.Exited(0, output))
	}
}

func (r *reader) commandEnded(id string, output jsonscan.Value) {
	result, shell := shellResult(output)
	if code, stated := r.data.Get("shellExecution").Get("exitCode").Int(); stated {
		result = transcript.Exited(code, result.Output)
	}
	if result.Outcome == record.Running {
		r.Cursor.Waiting[runningShell+shell] = id
	}
	r.SetResult(id, result)
}

func (r *reader) setShellResult(shell string, result transcript.Result) {
	owner := r.Cursor.Waiting[runningShell+shell]
	if shell == "" || r.Step(owner) == nil {
		return
	}
	if result.Outcome != record.Running {
		delete(r.Cursor.Waiting, runningShell+shell)
	}
	r.SetResult(owner, result)
}

func (r *reader) failed(id string, fault jsonscan.Value) {
	message, code := fault.Get("message"), fault.Get("code")
	said := message.Text()
	switch {
	case code.Is("rejected"), strings.HasPrefix(said, "The user rejected"):
		r.SetResult(id, transcript.Result{Outcome: record.Refused})
		r.Cursor.Context |= record.AfterInterrupt
		_, feedback, _ := strings.Cut(said, "feedback: ")
		r.Prompt(feedback, id, record.Feedback)
	case code.Is("denied"), text.HasAnyPrefix(said, "Denied by ", "Permission to run this tool was denied"):
		r.SetResult(id, transcript.Result{Outcome: record.Denied})
	case code.Is("aborted"), code.Is("cancelled"):
		r.SetResult(id, transcript.Result{Outcome: record.Cancelled})
	default:
		output := transcript.WithoutAdvice(message)
		r.SetResult(id, transcript.Result{Outcome: record.Failed, Output: output, Flags: record.NeverRan})
	}
}
