package claude

import (
	"strconv"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// reader adds the line that it last parsed to a session.
type reader struct {
	*transcript.Builder
	entry
}

// NewReader returns a reader for Claude Code's transcripts and streamed output.
func (agent) NewReader(session *transcript.Builder) transcript.Reader {
	return &reader{Builder: session}
}

// Apply adds the line to the session.
func (r *reader) Apply() {
	r.noteSession()
	if r.MetaOnly {
		return
	}
	switch string(r.kind.Bare()) {
	case "assistant":
		r.assistant()
	case "user":
		r.user()
	case "progress":
		r.subagentProgress()
	case "attachment":
		r.queuedMessageDelivered()
		r.hookAnswered()
	case "queue-operation":
		r.queueOperation()
	case "system":
		if r.subtype.Is("init") {
			r.Mark(record.Turn)
		}
	}
}

// noteSession notes which session and folder the line belongs to.
func (r *reader) noteSession() {
	if r.ID == "" && r.session.IsString() {
		r.ID = r.session.Text()
		r.Subagent = r.sidechain
	}
	if r.Parent == "" {
		r.Parent = r.parent.Text()
	}
	if r.MainCopy == "" && r.worktree != nil {
		r.MainCopy = r.worktree.Get("originalCwd").Text()
	}
	r.SetCwd(r.cwd)
	r.SetBranch(r.branch)
	r.Sidechain = (r.sidechain && !r.Subagent) || r.parentUse.Present() || r.relayed
	r.Relayed = r.relayed
}

// identity returns a string that is the same in every copy of the line.
func (r *reader) identity() string {
	if r.uuid.IsString() {
		return r.uuid.Text()
	}
	return r.ID + r.Cwd + r.timestamp.Text() + "@" + strconv.Itoa(r.Line)
}

func (r *reader) assistant() {
	for _, b := range r.blocks {
		if b.kind.Is("tool_use") {
			r.call(b.id.Text(), b.name.Text(), b.input)
		} else if b.kind.Is("text") && !r.synthetic {
			r.AgentMessage(b.text)
		}
	}
}

// subagentProgress adds a subagent's calls and results. Those that are also in the subagent's own transcript
// have the same keys, so they are counted once.
func (r *reader) subagentProgress() {
	r.sidechain = true // a subagent's prompts do not come from the person
	for _, b := range r.blocks {
		if b.kind.Is("tool_use") {
			r.call(b.id.Text(), b.name.Text(), b.input)
		} else if b.kind.Is("tool_result") {
			r.result(b)
		}
	}
}

// user reads a record with the user's role: tool results, notes from the client, or a typed message.
func (r *reader) user() {
	var parts []string
	hasResult := false
	for _, b := range r.blocks {
		if b.kind.Is("tool_result") {
			hasResult = true
			r.result(b)
		} else if b.kind.Is("text") && (!r.injected || r.origin != nil) {
			parts = append(parts, transcript.TextOf(b.text, transcript.OutputEnds))
		}
	}
	words := strings.TrimSpace(strings.Join(parts, "\n"))
	if strings.HasPrefix(words, "[Request interrupted by user") {
		r.Interrupted()
		_, words, _ = strings.Cut(words, "]")
	}
	switch {
	case hasResult || words == "":
		return
	case isNotification(words):
		r.backgroundEnded(words)
	default:
		r.message(words)
	}
}

// message adds a person's prompt, or marks a turn that something else began.
func (r *reader) message(words string) {
	typed, flags := typedPart(words)
	if typed != "" && r.isPerson() {
		r.Prompt(typed, r.identity(), flags)
		return
	}
	r.DropProvisional(words) // while queued, this message was taken for a person's
	sentByAnother := typed != "" && !r.promptSource.Is("system")
	if !r.injected && (sentByAnother || text.HasAnyPrefix(words, "<command-", planOpening)) {
		r.Mark(record.Turn)
	}
}

// queuedMessageDelivered reads a queued message as it reaches the agent.
func (r *reader) queuedMessageDelivered() {
	if !r.attachment.Get("type").Is("queued_command") {
		return
	}
	words := transcript.TextOf(r.attachment.Get("prompt"), transcript.OutputEnds)
	if isNotification(words) {
		r.backgroundEnded(words)
		return
	}
	s := jsonscan.New(r.attachment)
	s.Object(func(key []byte) { r.authorshipField(&s, key) }) // the attachment has its own authorship fields
	if !r.attachment.Get("commandMode").Is("prompt") || !r.isPerson() {
		r.DropProvisional(words)
		return
	}
	typed, flags := typedPart(words)
	r.Prompt(typed, r.identity(), flags|record.Queued)
}

// queueOperation reads a message that is added to the queue, or removed from it.
func (r *reader) queueOperation() {
	words := strings.TrimSpace(transcript.TextOf(r.content, transcript.OutputEnds))
	if r.operation.Is("popAll") {
		r.DropProvisional(words)
	} else if r.operation.Is("enqueue") && !text.HasAnyPrefix(words, "/", "{", "<") {
		typed, _ := typedPart(words)
		r.Prompt(typed, r.timestamp.Text(), record.Queued|record.Provisional)
	}
}
