package codex

import (
	"cmp"
	"strconv"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// message reads a message as it was sent to or from the model. Some logs have no other copy of the person's
// messages, so these are provisional until the first prompt event.
func (r *reader) message(message *item) {
	if message.role.Is("user") && !r.Cursor.HasEvents {
		r.prompt(message.content, record.Provisional)
	} else if message.role.Is("assistant") {
		for _, words := range transcript.TextParts(message.content) {
			r.AgentMessage(words)
		}
	}
}

// promptEvent reads a person's message from its event. The first such event drops all provisional messages.
func (r *reader) promptEvent(content value) {
	if !r.Cursor.HasEvents {
		r.Cursor.HasEvents = true
		r.Cursor.Opening = 0
		for i := range r.Steps {
			if r.Steps[i].Flags.Has(record.Provisional) {
				r.Drop(&r.Steps[i])
			}
		}
	}
	r.prompt(content, 0)
}

func (r *reader) prompt(content value, flags record.Flags) {
	whole := transcript.TextOf(content, transcript.OutputEnds)
	if r.Cwd == "" && strings.Contains(whole, "<environment_context>") {
		r.Cwd = transcript.Element(whole, "cwd")
		r.Cursor.Cwd = r.Cwd
	}
	words := transcript.AfterBlocks(requestIn(transcript.AfterBlocks(whole)))
	switch {
	case words == "", isContext(words):
		return
	case r.Subagent, isCannedRequest(words):
		r.Mark(record.Turn)
	case startsTask(words):
		r.Prompt(words, r.promptIdentity(), flags|record.Task)
	default:
		r.Prompt(words, r.promptIdentity(), flags)
	}
}

// requestIn removes the context that an editor or the app puts before a request. The context may quote the
// heading, so the last heading is used.
func requestIn(message string) string {
	if !strings.Contains(message, "## My request") {
		return message
	}
	lines := "\n" + message
	at := strings.LastIndex(lines, "\n## My request")
	if at < 0 {
		return message
	}
	heading, request, _ := strings.Cut(lines[at+1:], ":")
	if heading != "## My request" && heading != "## My request for Codex" {
		return message
	}
	return request
}

// startsTask reports whether a message runs a saved prompt or a skill, as in "$review the cart".
func startsTask(words string) bool {
	skill, isSkill := strings.CutPrefix(strings.TrimPrefix(words, "["), "$")
	return strings.HasPrefix(words, "/prompts:") || isSkill && skill != "" && 'a' <= skill[0] && skill[0] <= 'z'
}

// isContext reports whether a message with the user's role comes from the client or from jardim's hook.
func isContext(words string) bool {
	return text.HasAnyPrefix(words,
		"# AGENTS.md instructions", "# Context from my IDE", "# Files mentioned", transcript.HookMark)
}

// isCannedRequest reports whether the client wrote the message for an option that the user picked.
func isCannedRequest(words string) bool {
	return text.HasAnyPrefix(words, "Implement the plan.", "PLEASE IMPLEMENT THIS PLAN", "## Code review guidelines")
}

// promptIdentity returns a string that is the same in a session and in the forks that replay it.
func (r *reader) promptIdentity() string {
	return cmp.Or(r.Cursor.Turn, r.Parent, r.ID, strconv.FormatInt(r.Start, 10)+r.Cwd)
}
