package transcript

import (
	"bytes"
	"strconv"
	"strings"

	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/source"
)

func (r *reader) codex(e *entry) {
	if e.turnID.IsString() && !e.turnID.Is(r.Cursor.Turn) {
		r.Cursor.Turn = e.turnID.Text()
	}
	switch string(e.recordType.Bare()) {
	case "session_meta":
		r.codexMeta(&e.item)
	case "turn_context":
		r.setCwd(e.cwd)
	case "event_msg":
		r.codexEvent(&e.item)
	case "thread.started":
		if r.Cursor.Thread = e.threadID.Text(); r.ID == "" {
			r.ID = r.Cursor.Thread
		}
	case "turn.started":
		r.mark(source.Turn)
		r.Cursor.Turn = strconv.Itoa(r.line)
	case "item.completed":
		r.codexItem(e.inner, r.Cursor.Thread+"/"+r.Cursor.Turn+"/")
	case "":
		if e.instructions {
			r.codexMeta(&e.item)
		}
	default:
		r.codexResponse(&e.item)
	}
}

// codexMeta heeds only the first header: a fork replays its parent's after its own.
func (r *reader) codexMeta(meta *item) {
	if r.ID != "" {
		if id := meta.id.Text(); r.Parent == "" && id != r.ID {
			r.Parent = id
		}
		return
	}
	r.ID, r.Parent = meta.id.Text(), meta.parent.Text()
	spawned := meta.source.Get("subagent")
	if r.Subagent = spawned != nil; r.Parent == "" {
		r.Parent = spawned.Get("thread_spawn", "parent_thread_id").Text()
	}
	r.setCwd(meta.cwd)
}

// localPath turns a file:// URI into a path. net/url would do, but it slows the hook's start.
func localPath(path string) string {
	escaped, isURI := strings.CutPrefix(path, "file://")
	if !isURI {
		return path
	}
	if plain, err := strconv.Unquote(`"` + strings.ReplaceAll(escaped, "%", `\x`) + `"`); err == nil {
		return plain
	}
	return escaped
}

func (r *reader) codexEvent(event *item) {
	id := event.callID.Text()
	switch string(event.kind.Bare()) {
	case "user_message":
		r.codexPrompt(textOf(event.message, outputEnds), 0)
	case "item_completed":
		r.codexItem(event.inner, "")
	case "turn_aborted":
		if event.reason.Is("interrupted") {
			r.interrupted()
		}
	case "exec_command_end":
		if r.step(id) != nil {
			r.settle(id, itemResult(event))
		}
	case "patch_apply_end":
		if res := itemResult(event); res.outcome != record.Worked || r.step(id) != nil {
			r.settle(id, res)
		} else {
			r.codexChanges(id, event) // a patch from inside a script
		}
	case "mcp_tool_call_end":
		if message := event.result.Get("Err"); message != nil {
			r.settle(id, result{outcome: codexFailure(message.Text(), record.Failed), output: message})
		} else if ok := event.result.Get("Ok"); ok.Get("isError").True() {
			r.settle(id, result{outcome: record.Failed, output: ok.Get("content")})
		}
	}
}

func itemResult(done *item) result {
	code, hasCode := done.exitCode.Int()
	switch {
	case done.status.Is("declined"):
		return result{outcome: record.Refused}
	case hasCode:
		return exited(code, done.output)
	case done.status.Is("failed"), string(done.status) == "false":
		if message := done.output.Get("message"); message != nil {
			return result{outcome: record.Failed, output: message}
		}
		return result{outcome: codexFailure(done.output.Text(), record.Failed), output: done.output}
	}
	return exited(0, done.output)
}

// codexItem reads an item of the paginated format or of "codex exec --json",
// whose ids need scope before them to be unique.
func (r *reader) codexItem(raw value, scope string) {
	var done item
	s := jsonscan.New(raw)
	s.Object(func(key []byte) { done.field(&s, key) })
	id := scope + done.id.Text()
	switch string(done.kind.Bare()) {
	case "UserMessage":
		r.codexPrompt(textOf(done.content, outputEnds), 0)
	case "agent_message":
		r.agentSays(done.message)
	case "CommandExecution", "command_execution":
		command := commandOf(done.command)
		if twin := r.unconfirmed(id, command); twin != nil {
			id = twin.CallID
		} else {
			r.call(source.Step{Kind: source.Shell, CallID: id, Tool: "Bash", Text: command, Cwd: localPath(done.cwd.Text())})
		}
		res := itemResult(&done)
		res.flags = source.Confirmed
		r.settle(id, res)
	case "FileChange", "file_change":
		r.codexChanges(id, &done)
	case "McpToolCall", "mcp_tool_call":
		if done.result.Get("isError").True() {
			done.status, done.output = value(`"failed"`), done.result.Get("content")
		}
		r.call(source.Step{Kind: source.OtherTool, CallID: id, Tool: done.name.Text()})
		r.settle(id, itemResult(&done))
	}
}

func (r *reader) codexChanges(id string, done *item) {
	var paths []string
	note := func(path string, kind value) {
		if kind.Is("delete") {
			path = source.Removed + path
		}
		paths = append(paths, path)
	}
	for _, change := range done.arguments.Elements() {
		note(change.Get("path").Text(), change.Get("kind"))
	}
	s := jsonscan.New(done.arguments)
	s.Object(func(path []byte) { note(jsonscan.Unescape(path), s.Value().Get("type")) })
	r.call(source.Step{Kind: source.Edit, CallID: id, Tool: "apply_patch", Text: strings.Join(paths, "\n")})
	r.settle(id, itemResult(done))
}

// codexPrompt takes a message from its event. Logs without events have only
// the model's copy, which is provisional until an event shows up.
func (r *reader) codexPrompt(words string, flags source.Flags) {
	if flags.Has(source.Provisional) && r.Cursor.HasEvents {
		return
	}
	if !flags.Has(source.Provisional) && !r.Cursor.HasEvents {
		r.Cursor.HasEvents, r.Cursor.Opening = true, 0
		for i := range r.Steps {
			if r.Steps[i].Flags.Has(source.Provisional) {
				r.drop(&r.Steps[i])
			}
		}
	}
	if _, request, found := strings.Cut(words, "## My request for Codex:"); found {
		words = request
	}
	switch words = strings.TrimSpace(words); {
	case opensWithTag(words), text.HasAnyPrefix(words, "# AGENTS.md instructions", "# Context from my IDE", "# Files mentioned", HookMark):
		if strings.HasPrefix(words, "<environment_context>") && r.Cwd == "" {
			r.Cwd = element(words, "cwd")
			r.Cursor.Cwd = r.Cwd
		}
	case r.Subagent, text.HasAnyPrefix(words, "Implement the plan.", "PLEASE IMPLEMENT THIS PLAN", "## Code review guidelines"):
		r.mark(source.Turn)
	case r.Cursor.Turn != "":
		r.prompt(words, r.Cursor.Turn, flags)
	case r.Parent != "":
		r.prompt(words, r.Parent, flags)
	case r.ID != "":
		r.prompt(words, r.ID, flags)
	default:
		r.prompt(words, strconv.FormatInt(r.Start, 10)+r.Cwd, flags)
	}
}

func (r *reader) codexResponse(response *item) {
	id := response.callID.Text()
	switch string(response.kind.Bare()) {
	case "message":
		if response.role.Is("user") && !r.Cursor.HasEvents {
			r.codexPrompt(textOf(response.content, outputEnds), source.Provisional)
		} else if response.role.Is("assistant") {
			for _, words := range textParts(response.content) {
				r.agentSays(words)
			}
		}
	case "function_call", "custom_tool_call":
		r.codexCall(id, response.name.Text(), response.arguments)
	case "local_shell_call":
		r.codexCall(id, "local_shell", response.arguments)
	case "function_call_output", "custom_tool_call_output", "local_shell_call_output":
		r.codexOutput(id, response.output)
	}
}

// codexFailure classifies the texts that Codex gives in place of an exit code.
func codexFailure(message string, otherwise record.Outcome) record.Outcome {
	message = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(message), "Script error:"))
	firstLine, _, _ := strings.Cut(message, "\n")
	switch {
	case text.HasAnyPrefix(message, "exec command rejected by user", "patch rejected by user", "user rejected"):
		return record.Refused
	case text.HasAnyPrefix(message, "aborted", "user cancelled"):
		return record.Cancelled
	case text.HasAnyPrefix(message, "Command blocked by PreToolUse hook", "Tool call blocked by", "approval policy is", "patch rejected", "This action was rejected"):
		return record.Denied
	case strings.HasPrefix(message, "exec_command failed"):
		if strings.Contains(firstLine, "rejected by user") {
			return record.Refused
		} else if text.ContainsAny(firstLine, "blocked by policy", "Rejected(") {
			return record.Denied
		}
		return record.Failed
	case text.HasAnyPrefix(message, "failed to parse function arguments", "write_stdin failed", "collab spawn failed",
		"apply_patch verification failed", "timeout_ms must be", "failed in sandbox", "execution error", "unsupported call"):
		return record.Failed
	}
	return otherwise
}

// codexOutput reads the status from the header only: the body can quote the same phrases.
func (r *reader) codexOutput(id string, output value) {
	owner, isPoll := r.Cursor.Waiting[id]
	if isPoll {
		delete(r.Cursor.Waiting, id)
	} else {
		owner = id
	}
	if output.IsObject() {
		output = output.Get("content")
	}
	parts := textParts(output)
	if len(parts) == 0 {
		r.settle(id, exited(0, nil))
		return
	}
	raw := parts[0].Bare()
	if bytes.HasPrefix(raw, []byte(`{\"output\"`)) || bytes.HasPrefix(raw, []byte(`{\"metadata\"`)) {
		wrapped := value(parts[0].Text())
		if code, found := wrapped.Get("metadata", "exit_code").Int(); found {
			r.settle(owner, exited(code, wrapped.Get("output")))
			return
		}
	}
	if end := bytes.Index(raw, []byte(`\nOutput:`)); end >= 0 && !bytes.HasPrefix(raw, []byte("Output:")) {
		raw = raw[:end]
	} else {
		raw = raw[:min(len(raw), 600)]
	}
	header := "\n" + jsonscan.Unescape(raw)
	if strings.HasPrefix(header, "\nScript ") {
		r.scriptOutput(owner, header, output, parts[1:])
		return
	}
	if outcome := codexFailure(header, ""); outcome != "" {
		if isPoll {
			r.call(source.Step{Kind: source.OtherTool, CallID: id, Tool: "write_stdin"})
		}
		r.settle(id, result{outcome: outcome, output: output, flags: source.NeverRan})
		if outcome == record.Refused {
			r.Cursor.Context |= source.AfterInterrupt
		}
		return
	}
	for _, label := range [...]string{"\nProcess exited with code", "\nExit code"} {
		if code, found := numberAfter(header, label); found {
			r.settle(owner, exited(code, output))
			return
		}
	}
	if process, found := numberAfter(header, "\nProcess running with session ID"); found {
		r.running("process", process, owner, output)
	} else if step := r.step(id); step != nil && step.Kind == source.Shell {
		r.settle(id, result{outcome: record.Unknown, output: output})
	} else {
		r.settle(id, exited(0, nil))
	}
}

func (r *reader) running(kind string, number int, owner string, output value) {
	r.Cursor.Waiting[kind+" "+strconv.Itoa(number)] = owner
	if r.step(owner) != nil {
		r.settle(owner, result{outcome: record.Running, output: output})
	}
}
