package claude

import (
	"strconv"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/text"
	"jardim/internal/model/source"
)

// planOpening begins the message that the client sends when a plan is accepted.
const planOpening = "Implement the following plan:"

// reader adds the line that it last parsed to a session.
type reader struct {
	*transcript.Builder
	entry
}

// NewReader returns a reader of its transcripts and of its streamed output.
func (Agent) NewReader(session *transcript.Builder) transcript.Reader {
	return &reader{Builder: session}
}

// Apply adds the line to the session.
func (r *reader) Apply() {
	r.place()
	if r.MetaOnly {
		return
	}
	switch string(r.kind.Bare()) {
	case "assistant":
		r.assistant()
	case "user":
		r.user()
	case "attachment":
		r.attached()
	case "queue-operation":
		r.queued()
	case "system":
		if r.subtype.Is("init") {
			r.Mark(source.Turn)
		}
	}
}

// place notes which session and folder the line belongs to.
func (r *reader) place() {
	if r.ID == "" && r.session.IsString() {
		r.ID = r.session.Text()
		r.Subagent = r.sidechain
	}
	if r.Parent == "" {
		r.Parent = r.parent.Text()
	}
	r.SetCwd(r.cwd)
	r.Sidechain = (r.sidechain && !r.Subagent) || r.parentUse.Present()
}

// identity is the same in every copy of the line.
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
			r.AgentSays(b.text)
		}
	}
}

// user reads what is logged in the user's name: results, the client's own notes, and what was typed.
func (r *reader) user() {
	var parts []string
	hasResult := false
	for _, b := range r.blocks {
		if b.kind.Is("tool_result") {
			hasResult = true
			r.result(b)
		} else if b.kind.Is("text") && !r.injected {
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
	typed := typedPart(words)
	if typed != "" && r.isPerson() {
		r.Prompt(typed, r.identity(), 0)
		return
	}
	sentByAnother := typed != "" && !r.promptSource.Is("system")
	if sentByAnother || text.HasAnyPrefix(words, "<command-", planOpening) {
		r.DropProvisional(words)
		r.Mark(source.Turn)
	}
}

// attached reads a queued message as it reaches the agent.
func (r *reader) attached() {
	if !r.attachment.Get("type").Is("queued_command") {
		return
	}
	words := transcript.TextOf(r.attachment.Get("prompt"), transcript.OutputEnds)
	if isNotification(words) {
		r.backgroundEnded(words)
	} else if r.attachment.Get("commandMode").Is("prompt") && r.isPerson() {
		r.Prompt(typedPart(words), r.identity(), source.Queued)
	}
}

// queued reads a message as it enters the queue, or is taken back.
func (r *reader) queued() {
	words := strings.TrimSpace(transcript.TextOf(r.content, transcript.OutputEnds))
	if r.operation.Is("popAll") {
		r.DropProvisional(words)
	} else if r.operation.Is("enqueue") && !text.HasAnyPrefix(words, "/", "{", "<") {
		r.Prompt(typedPart(words), r.timestamp.Text(), source.Queued|source.Provisional)
	}
}

// typedPart returns what a person typed in a user record, if anything.
func typedPart(words string) string {
	words = transcript.WithoutElements(words, "system-reminder", "ide_opened_file", "ide_selection", "ide_diagnostics")
	if text.HasAnyPrefix(words, "<command-name>", "<command-message>") {
		return strings.TrimSpace(transcript.Element(words, "command-args"))
	}
	if isFromClient(words) {
		return ""
	}
	return words
}

func isFromClient(words string) bool {
	return transcript.OpensWithTag(words) || text.HasAnyPrefix(words,
		"This session is being continued",
		planOpening,
		"Stop hook feedback:",
		"Caveat: The messages below",
		"Base directory for this skill:",
		"[Request interrupted",
		"Operation stopped by hook",
	)
}
