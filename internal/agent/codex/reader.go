package codex

import (
	"bytes"
	"cmp"
	"strconv"

	"jardim/internal/agent/transcript"
	"jardim/internal/model/record"
)

// reader adds the line that it last parsed to a session.
type reader struct {
	*transcript.Builder
	entry
}

// NewReader returns a reader for Codex's logs (flat, wrapped or paginated) and for "codex exec --json".
func (agent) NewReader(session *transcript.Builder) transcript.Reader {
	return &reader{Builder: session}
}

// Apply adds the line to the session.
func (r *reader) Apply() {
	payload := &r.payload
	if r.OnEdit != nil && !r.mattersForEdits() {
		return
	}
	if payload.turnID.IsString() && !payload.turnID.Is(r.Cursor.Turn) {
		r.Cursor.Turn = payload.turnID.Text()
	}
	switch string(r.recordType.Bare()) {
	case "session_meta":
		r.header(payload)
	case "turn_context":
		r.SetCwd(payload.cwd)
	case "event_msg":
		r.event(payload)
	case "thread.started":
		r.Cursor.Thread = payload.threadID.Text()
		r.ID = cmp.Or(r.ID, r.Cursor.Thread)
	case "turn.started":
		r.Mark(record.Turn)
		r.Cursor.Turn = strconv.Itoa(r.Line)
	case "item.completed":
		r.completed(payload.inner, r.Cursor.Thread+"/"+r.Cursor.Turn+"/")
	case "":
		if r.instructions {
			r.header(payload)
		}
	default:
		r.response(payload)
	}
}

// mattersForEdits reports whether the line may hold a patch or set the working folder.
func (r *reader) mattersForEdits() bool {
	mayPatch := r.payload.name.Is(patchTool) || bytes.Contains(r.payload.arguments, []byte("*** "))
	return mayPatch || r.payload.cwd != nil || r.Cwd == ""
}

// response reads what the model sent or was sent.
func (r *reader) response(response *item) {
	id := response.callID.Text()
	switch string(response.kind.Bare()) {
	case "message":
		r.message(response)
	case "function_call", "custom_tool_call":
		r.call(id, response.name.Text(), response.arguments)
	case "local_shell_call":
		r.call(id, "local_shell", response.arguments)
	case "function_call_output", "custom_tool_call_output", "local_shell_call_output":
		r.output(id, response.output)
	}
}

// endCall gives a call its result. Many results are logged twice, and the first copy may have dropped a call
// that worked. So a success or an unknown outcome for an unknown call is ignored.
func (r *reader) endCall(callID string, result transcript.Result) {
	isNoFailure := result.Outcome == record.Worked || result.Outcome == record.Unknown
	if isNoFailure && r.Step(callID) == nil {
		return
	}
	r.SetResult(callID, result)
}

// header reads a session's header. A fork repeats its parent's header after its own, so a later header can
// only set the parent.
func (r *reader) header(meta *item) {
	id := meta.id.Text()
	if r.ID != "" {
		if r.Parent == "" && id != r.ID {
			r.Parent = id
		}
		return
	}
	spawned := meta.source.Get("subagent")
	r.ID = id
	r.Subagent = spawned != nil
	r.Parent = cmp.Or(meta.parent.Text(), spawned.Get("thread_spawn", "parent_thread_id").Text())
	r.Remote = record.RemoteOf(meta.git.Get("repository_url").Text())
	r.Cursor.HasItems = meta.historyMode.Is("paginated")
	r.SetCwd(meta.cwd)
	r.SetBranch(meta.git.Get("branch"))
}
