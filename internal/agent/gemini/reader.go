package gemini

import (
	"cmp"
	"math"
	"path/filepath"
	"strings"
	"time"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// projectHash is the key in Cursor.Waiting for the SHA-256 of the project's folder, when the folder is not known.
const projectHash = "project"

// reader reads logs that write a message again whenever it changes. Messages that were later rewound or
// compressed are kept, because their calls did run.
type reader struct {
	*transcript.Builder
	transcript.Fields // the current line
}

// NewReader returns a reader for Gemini's sessions.
func (agent) NewReader(session *transcript.Builder) transcript.Reader {
	return &reader{Builder: session}
}

// Time returns when the line was written.
func (r *reader) Time() (time.Time, bool) {
	if start := r.Get("startTime"); start != nil {
		return transcript.ParseTime(start)
	}
	return r.Fields.Time()
}

// Confidence recognises the header, or a message from the model in case the header is missing.
func (r *reader) Confidence() transcript.Confidence {
	isHeader := r.Get("sessionId").IsString() && r.Get("projectHash").IsString()
	return r.CertainIf(isHeader || r.Get("type").Is("gemini") && r.Get("timestamp").IsString())
}

// Apply adds the line to the session.
func (r *reader) Apply() {
	switch {
	case r.Get("projectHash") != nil:
		r.header()
	case r.Get("id") != nil:
		r.message(&r.Fields)
	default:
		r.history(r.Get("$set").Get("messages").Elements())
	}
}

// history reads a full list of messages. After the agent has acted, the list is a copy of earlier messages,
// and only the calls not yet seen are added.
func (r *reader) history(messages []jsonscan.Value) {
	isCopy, context := r.Cursor.Acted, r.Cursor.Context
	var message transcript.Fields
	for _, each := range messages {
		message.Parse(each)
		if !isCopy {
			r.message(&message)
			continue
		}
		for _, call := range message.Get("toolCalls").Elements() {
			r.call(call)
		}
		r.Cursor.Context = context
	}
}

func (r *reader) header() {
	r.ID = r.Get("sessionId").Text()
	r.Subagent = r.Get("kind").Is("subagent")
	if folder := filepath.Dir(r.Origin.Path); r.Subagent && filepath.Base(filepath.Dir(folder)) == chatsFolder {
		r.Parent = filepath.Base(folder)
	}
	folders := append(r.Get("directories").Texts(), "")
	r.SetCwd(jsonscan.String(cmp.Or(projectOf(r.Origin.Path), folders[0])))
	if r.Cwd == "" {
		r.Cursor.Waiting[projectHash] = r.Get("projectHash").Text()
	}
}

func (r *reader) message(message *transcript.Fields) {
	id, content := message.Get("id").Text(), message.Get("content")
	switch string(message.Get("type").Bare()) {
	case "user":
		r.user(id, message)
	case "gemini":
		r.agentMessageOnce(id, content)
		for _, call := range message.Get("toolCalls").Elements() {
			r.call(call)
		}
	case "info":
		if strings.HasPrefix(transcript.TextOf(content, transcript.PromptLimit), "Request cancelled") {
			r.Interrupted()
		}
	}
}

func (r *reader) user(id string, message *transcript.Fields) {
	whole := transcript.TextOf(message.Get("content"), transcript.OutputEnds)
	if r.Cwd == "" && strings.HasPrefix(whole, "<session_context>") {
		r.SetCwd(jsonscan.String(workspaceIn(whole)))
	}
	typed := transcript.TextOf(message.Get("displayContent"), transcript.OutputEnds) // before a command was expanded
	whole, _, _ = strings.Cut(cmp.Or(typed, whole), "--- Content from referenced files ---")
	words := transcript.AfterBlocks(transcript.WithoutElements(whole, "hook_context", "session_context"))
	switch {
	case words == "", text.HasAnyPrefix(words, "System: ", "I ran the following shell command"), r.hasPrompt(id, words):
	case r.Subagent:
		r.Mark(record.Turn)
	case strings.HasPrefix(typed, "/"):
		r.Prompt(words, id, record.Task)
	default:
		r.Prompt(words, id, 0)
	}
}

func (r *reader) hasPrompt(id, words string) bool {
	key := transcript.PromptKey(words, id)
	for step := range r.Recent(record.Prompt, math.MaxInt) {
		if step.Key == key {
			return true
		}
	}
	return false
}

// agentMessageOnce reads a message's text only the first time that it is written.
func (r *reader) agentMessageOnce(id string, content jsonscan.Value) {
	for _, words := range transcript.TextParts(content) {
		if r.Cursor.Turn != id && len(words.Bare()) > 0 {
			r.AgentMessage(words)
			r.Cursor.Turn = id
		}
	}
}

func (r *reader) call(call jsonscan.Value) {
	id, input := call.Get("id").Text(), call.Get("args")
	r.findProjectIn(input)
	logged := dialect.LoggedCall{ID: id, Tool: call.Get("name").Text(), Input: input, Identity: id} // ids are unique
	if r.Step(id) == nil {
		toolsIn(r.Cwd).AddCall(r.Builder, logged)
	}

	var response jsonscan.Value
	if results := call.Get("result").Elements(); len(results) > 0 {
		response = results[0].Get("functionResponse", "response")
	}
	switch status := call.Get("status"); {
	case status.Is("success") && logged.Tool == shellTool:
		r.SetResult(id, shellResult(transcript.TextOf(response.Get("output"), transcript.OutputEnds)))
	case status.Is("success"):
		r.SetResult(id, transcript.Exited(0, nil))
	case status.Is("error"):
		r.SetResult(id, failureOf(response.Get("error")))
	case status.Is("cancelled"):
		r.SetResult(id, transcript.Result{Outcome: record.Refused})
		r.Cursor.Context |= record.AfterInterrupt
	}
}

func failureOf(message jsonscan.Value) transcript.Result {
	if text.HasAnyPrefix(message.Text(), "Tool execution blocked", "Tool execution denied", "Tool execution for ") {
		return transcript.Result{Outcome: record.Denied}
	}
	return transcript.Result{Outcome: record.Failed, Output: message, Flags: record.NeverRan}
}

// findProjectIn looks for the project's folder by hashing the folders above a path that a call names.
func (r *reader) findProjectIn(input jsonscan.Value) {
	if r.Cwd != "" || r.Origin.SHA256 == nil {
		return
	}
	isProject := func(folder string) bool { return r.Origin.SHA256(folder) == r.Cursor.Waiting[projectHash] }
	r.SetCwd(jsonscan.String(dialect.FolderNamedIn(input, isProject)))
}
