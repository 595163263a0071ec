package codex

import (
	"slices"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
	"jardim/internal/model/record"
)

// matchDepth is how many recent calls are searched for the one that an item reports on.
const matchDepth = 50

// event reads an event that the client logged for its user interface.
func (r *reader) event(event *item) {
	id := event.callID.Text()
	switch string(event.kind.Bare()) {
	case "user_message":
		r.promptEvent(event.message)
	case "item_completed":
		r.completed(event.inner, "")
	case "turn_aborted":
		if event.reason.Is("interrupted") {
			r.Interrupted()
		}
	case "exec_command_end":
		if r.Step(id) != nil {
			r.endCall(id, event.asResult())
		}
	case "patch_apply_end":
		r.patchEnded(id, event)
	case "mcp_tool_call_end":
		r.mcpEnded(id, event.result)
	}
}

func (r *reader) patchEnded(id string, event *item) {
	result := event.asResult()
	if result.Outcome == record.Worked && r.Step(id) == nil {
		r.changedFiles(id, event) // a patch from inside a script
		return
	}
	r.endCall(id, result)
}

func (r *reader) mcpEnded(id string, result value) {
	if message := result.Get("Err"); message != nil {
		r.endCall(id, transcript.Result{Outcome: failureOf(message.Text()), Output: message})
	} else if answer := result.Get("Ok"); answer.Get("isError").True() {
		r.endCall(id, transcript.Result{Outcome: record.Failed, Output: answer.Get("content")})
	}
}

func (e *completion) asResult() transcript.Result {
	code, hasCode := e.exitCode.Int()
	switch {
	case e.status.Is("declined"):
		return transcript.Result{Outcome: record.Refused}
	case hasCode:
		return transcript.Exited(code, e.output)
	case e.status.Is("failed"), string(e.status) == "false":
		if message := e.output.Get("message"); message != nil {
			return transcript.Result{Outcome: record.Failed, Output: message}
		}
		return transcript.Result{Outcome: failureOf(e.output.Text()), Output: e.output}
	}
	return transcript.Exited(0, e.output)
}

// completed reads an item of the paginated format or of "codex exec --json". scope is put before the item's
// id to make it unique.
func (r *reader) completed(raw value, scope string) {
	var done item
	s := jsonscan.New(raw)
	done.read(&s)
	id := scope + done.id.Text()
	switch string(done.kind.Bare()) {
	case "UserMessage":
		r.promptEvent(done.content)
	case "agent_message":
		r.AgentMessage(done.message)
	case "CommandExecution", "command_execution":
		r.executed(id, &done)
	case "FileChange", "file_change":
		r.changedFiles(id, &done)
	case "McpToolCall", "mcp_tool_call":
		if done.result.Get("isError").True() {
			done.status = value(`"failed"`)
			done.output = done.result.Get("content")
		}
		r.Call(record.Step{Kind: record.OtherTool, CallID: id, Tool: done.name.Text()})
		r.endCall(id, done.asResult())
	}
}

func (r *reader) executed(id string, done *item) {
	if done.source.Is("user_shell") { // a command that the person typed after "!"
		return
	}
	argv := done.command.Texts()
	command := commandOf(argv, done.command.IsString())
	if match := r.matchingCommand(id, command); match != nil {
		id = match.CallID
		r.MoveToEnd(match)
	} else {
		r.Call(shellStep(id, command, transcript.LocalPath(done.cwd.Text())))
	}
	if step := r.Step(id); step != nil && step.Kind == record.ShellCall {
		step.Tool = toolOf(argv)
	}
	result := done.asResult()
	result.Flags = record.Confirmed
	r.endCall(id, result)
}

// matchingCommand finds the call that an execution item reports on. If no call has the item's id, it looks
// for the same command: the earliest that is pending, or else the latest that may have run.
func (r *reader) matchingCommand(id, command string) (match *record.Step) {
	if step := r.Step(id); step != nil {
		return step
	}
	command = transcript.CallText(command)
	for step := range r.Recent(record.ShellCall, matchDepth) {
		mayHaveRun := step.Outcome != record.Denied && step.Outcome != record.Refused
		isSame := step.Text == command && mayHaveRun && !step.Flags.Has(record.Confirmed)
		if isSame && (match == nil || step.Outcome == record.Pending) {
			match = step
		}
	}
	return match
}

// matchingPatch finds a script's earliest unfinished patch that names one of these files.
func (r *reader) matchingPatch(paths []string) (match *record.Step) {
	for step := range r.Recent(record.EditCall, matchDepth) {
		namesFile := func(path string) bool {
			return strings.Contains(step.Text, path[strings.LastIndexAny(path, `/\`)+1:])
		}
		if isOpen(step) && slices.ContainsFunc(paths, namesFile) {
			match = step
		}
	}
	return match
}

// changedFiles adds an edit. Its changes are either a list or an object keyed by path.
func (r *reader) changedFiles(id string, done *item) {
	var paths []string
	note := func(path string, kind value) {
		if kind.Is("delete") {
			path = record.RemovedPath + path
		}
		paths = append(paths, path)
	}
	for _, change := range done.arguments.Elements() {
		note(change.Get("path").Text(), change.Get("kind"))
	}
	s := jsonscan.New(done.arguments)
	s.Object(func(path []byte) { note(jsonscan.Unescape(path), s.Value().Get("type")) })
	edit := editStep(id, paths)
	if match := r.matchingPatch(paths); match != nil && r.Step(id) == nil {
		id = match.CallID
		match.Text = transcript.CallText(edit.Text)
		r.MoveToEnd(match)
	} else {
		r.Call(edit)
	}
	r.endCall(id, done.asResult())
}

func editStep(id string, paths []string) record.Step {
	return record.Step{Kind: record.EditCall, CallID: id, Tool: patchTool, Text: strings.Join(paths, "\n")}
}
