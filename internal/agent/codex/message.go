package codex

import (
	"cmp"
	"strconv"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/text"
	"jardim/internal/model/source"
)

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
