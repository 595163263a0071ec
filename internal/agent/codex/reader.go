package codex

import (
	"cmp"
	"strconv"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/source"
)

// reader adds the line that it last parsed to a session.
type reader struct {
	*transcript.Builder
	entry
}

// NewReader returns a reader of its rollouts, flat, wrapped or paginated, and of "codex exec --json".
func (Agent) NewReader(session *transcript.Builder) transcript.Reader {
	return &reader{Builder: session}
}

// Apply adds the line to the session.
func (r *reader) Apply() {
	payload := &r.payload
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
		r.Mark(source.Turn)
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

// header heeds only the first: a fork replays its parent's after its own.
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
	r.SetCwd(meta.cwd)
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

// message reads the model's copy of a message. Logs without events have no
// other of a person's, so it is provisional until an event shows up.
func (r *reader) message(message *item) {
	if message.role.Is("user") && !r.Cursor.HasEvents {
		r.prompt(message.content, source.Provisional)
	} else if message.role.Is("assistant") {
		for _, words := range transcript.TextParts(message.content) {
			r.AgentSays(words)
		}
	}
}

// promptEvent reads a person's message from its event. The first one replaces all the model's copies.
func (r *reader) promptEvent(content value) {
	if !r.Cursor.HasEvents {
		r.Cursor.HasEvents = true
		r.Cursor.Opening = 0
		for i := range r.Steps {
			if r.Steps[i].Flags.Has(source.Provisional) {
				r.Drop(&r.Steps[i])
			}
		}
	}
	r.prompt(content, 0)
}

func (r *reader) prompt(content value, flags source.Flags) {
	words := transcript.TextOf(content, transcript.OutputEnds)
	if _, request, found := strings.Cut(words, "## My request for Codex:"); found {
		words = request
	}
	words = strings.TrimSpace(words)
	switch {
	case isContext(words):
		if strings.HasPrefix(words, "<environment_context>") && r.Cwd == "" {
			r.Cwd = transcript.Element(words, "cwd")
			r.Cursor.Cwd = r.Cwd
		}
	case r.Subagent, isCannedRequest(words):
		r.Mark(source.Turn)
	default:
		r.Prompt(words, r.promptIdentity(), flags)
	}
}

// isContext is true of what the client, or jardim's hook, tells the model in the user's name.
func isContext(words string) bool {
	return transcript.OpensWithTag(words) || text.HasAnyPrefix(words,
		"# AGENTS.md instructions", "# Context from my IDE", "# Files mentioned", transcript.HookMark)
}

// isCannedRequest is true of the client's own words for a choice that the user made.
func isCannedRequest(words string) bool {
	return text.HasAnyPrefix(words, "Implement the plan.", "PLEASE IMPLEMENT THIS PLAN", "## Code review guidelines")
}

// promptIdentity is the same in a session and in the forks that replay it.
func (r *reader) promptIdentity() string {
	return cmp.Or(r.Cursor.Turn, r.Parent, r.ID, strconv.FormatInt(r.Start, 10)+r.Cwd)
}

// settle gives a call its result. Many are logged twice, and the first has
// dropped a call that worked, so only trouble waits for a call that is not known.
func (r *reader) settle(callID string, result transcript.Result) {
	untroubled := result.Outcome == record.Worked || result.Outcome == record.Unknown
	if untroubled && r.Step(callID) == nil {
		return
	}
	r.Settle(callID, result)
}
