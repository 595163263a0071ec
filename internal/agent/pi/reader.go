package pi

import (
	"path"
	"strings"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// reader reads every entry in file order. Abandoned branches are included, because their calls did run.
type reader struct {
	*transcript.Builder
	transcript.Fields // the current line
	message           transcript.Fields
}

// NewReader returns a reader for pi's sessions, in formats 1 to 3.
func (agent) NewReader(session *transcript.Builder) transcript.Reader {
	return &reader{Builder: session}
}

// Confidence recognises the header, or a message in case the header is missing.
func (r *reader) Confidence() transcript.Confidence {
	isHeader := r.Get("type").Is("session") && r.Get("id").IsString() && r.Get("cwd").IsString()
	isMessage := r.Get("type").Is("message") && r.Get("message").Get("role").IsString() &&
		r.Get("message").Get("timestamp").Present()
	return r.CertainIf(r.Get("timestamp").IsString() && (isHeader || isMessage))
}

// Apply adds the line to the session.
func (r *reader) Apply() {
	if kind := r.Get("type"); kind.Is("session") {
		r.header()
	} else if kind.Is("message") && !r.MetaOnly {
		r.message.Parse(r.Get("message"))
		r.readMessage()
	}
}

func (r *reader) header() {
	r.ID = r.Get("id").Text()
	r.SetCwd(r.Get("cwd"))
	for _, key := range [...]string{"parentSession", "branchedFrom"} { // a file named <time>_<id>.jsonl
		if file := r.Get(key).Text(); file != "" {
			name := strings.TrimSuffix(path.Base(strings.ReplaceAll(file, `\`, "/")), ".jsonl")
			r.Parent = name[strings.LastIndexByte(name, '_')+1:]
		}
	}
}

// identity returns the entry's time, which stays the same in a fork and after a migration.
func (r *reader) identity() string { return r.Get("timestamp").Text() }

func (r *reader) readMessage() {
	content := r.message.Get("content")
	switch string(r.message.Get("role").Bare()) {
	case "user":
		r.user(transcript.TextOf(content, transcript.OutputEnds))
	case "assistant":
		r.assistant(content)
	case "toolResult":
		r.result(content)
	}
}

func (r *reader) user(whole string) {
	words := transcript.AfterBlocks(whole)
	switch {
	case words == "":
		r.Mark(record.Turn)
	case strings.HasPrefix(whole, "<skill "):
		r.Prompt(words, r.identity(), record.Task)
	default:
		r.Prompt(words, r.identity(), 0)
	}
}

func (r *reader) assistant(content jsonscan.Value) {
	stopReason := r.message.Get("stopReason")
	for _, block := range content.Elements() {
		if kind := block.Get("type"); kind.Is("text") {
			r.AgentMessage(block.Get("text"))
		} else if kind.Is("toolCall") {
			id := block.Get("id").Text()
			tools.AddCall(r.Builder, dialect.LoggedCall{
				ID: id, Tool: block.Get("name").Text(), Input: block.Get("arguments"), Identity: r.identity(),
			})
			if stopReason.Is("aborted") || stopReason.Is("error") { // the calls of such a message are never run
				r.SetResult(id, transcript.Result{Outcome: record.Cancelled, Flags: record.NeverRan})
			}
		}
	}
	if stopReason.Is("aborted") {
		r.Interrupted()
	}
}

func (r *reader) result(content jsonscan.Value) {
	var output jsonscan.Value // the parts after the first are extensions' additions
	if parts := transcript.TextParts(content); len(parts) > 0 {
		output = parts[0]
	}
	id := r.message.Get("toolCallId").Text()
	if !r.message.Get("isError").True() {
		r.SetResult(id, transcript.Exited(0, output))
		return
	}
	step := r.Step(id)
	r.SetResult(id, failureOf(output, step != nil && step.Kind == record.ShellCall))
}

func failureOf(output jsonscan.Value, ofCommand bool) transcript.Result {
	message := strings.TrimSpace(transcript.TextOf(output, transcript.OutputEnds))
	lastLine := message[strings.LastIndexByte(message, '\n')+1:]
	if code, exited := transcript.NumberAfter(lastLine, "Command exited with code"); exited {
		return transcript.Exited(code, jsonscan.String(strings.TrimSuffix(message, lastLine)))
	}
	isMisuse := text.HasAnyPrefix(message, "Validation failed", "Working directory does not exist", "Tool ")
	switch {
	case text.HasAnyPrefix(lastLine, "Command aborted", "Operation aborted", "Skipped due to"):
		return transcript.Result{Outcome: record.Cancelled}
	case text.HasAnyPrefix(lastLine, "Command timed out", "Command terminated"):
		return transcript.Result{Outcome: record.Failed, Output: output}
	case strings.HasPrefix(message, transcript.HookMark), strings.HasPrefix(message, "Tool execution was blocked"),
		ofCommand && !isMisuse: // an extension's block has no recognisable prefix
		return transcript.Result{Outcome: record.Denied}
	}
	return transcript.Result{Outcome: record.Failed, Output: output, Flags: record.NeverRan}
}
