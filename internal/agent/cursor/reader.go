package cursor

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// reader reads Cursor's logs, which have no results, ids or folder. Ids and the folder are derived from the
// log's path and content.
type reader struct {
	*transcript.Builder
	transcript.Fields // the current line
}

// NewReader returns a reader for Cursor's transcripts.
func (agent) NewReader(session *transcript.Builder) transcript.Reader {
	return &reader{Builder: session}
}

// Confidence says how sure it is that Cursor wrote the line.
func (r *reader) Confidence() transcript.Confidence {
	role := r.Get("role")
	isMessage := (role.Is("user") || role.Is("assistant")) && r.Get("message").Get("content").IsArray()
	return r.CertainIf(isMessage && r.Get("type") == nil)
}

func (r *reader) words() string {
	return transcript.TextOf(r.Get("message").Get("content"), transcript.OutputEnds)
}

// Time returns the timestamp that newer logs put before a person's message. Other lines have no time.
func (r *reader) Time() (time.Time, bool) {
	if !r.Get("role").Is("user") {
		return time.Time{}, false
	}
	before, _, _ := strings.Cut(r.words(), "<user_query>")
	local, zone, _ := strings.Cut(transcript.Element(before, "timestamp"), " (UTC")
	moment, err := time.Parse("Monday, Jan 2, 2006, 3:04 PM", strings.ReplaceAll(local, "\u202f", " "))
	hours, minutes, _ := strings.Cut(strings.TrimSuffix(zone, ")"), ":")
	offset, _ := time.ParseDuration(hours + "h0" + minutes + "m") // empty for UTC
	return moment.Add(-offset), err == nil
}

// Apply adds the line to the session.
func (r *reader) Apply() {
	if r.Cursor.Thread == "" {
		r.noteSession()
	}
	switch {
	case r.Get("role").Is("user"):
		r.user(r.words())
	case r.Get("role").Is("assistant"):
		r.assistant()
	case r.Get("status").Is("aborted"), strings.Contains(r.Get("error").Text(), "aborted"):
		r.Interrupted()
	}
}

func (r *reader) noteSession() {
	log := r.Origin.Path
	r.Cursor.Thread = "0"
	if log == "" {
		return
	}
	r.ID = idOf(log)
	if folder := filepath.Dir(log); filepath.Base(folder) == subagentsFolder {
		r.Subagent, r.Parent = true, filepath.Base(filepath.Dir(folder))
	}
	slug := slugIn(log)
	if slug == "" {
		return // the log is a copy, so the file's time is not the session's
	}
	if r.Start == 0 {
		r.Start, r.Cursor.Time = r.Origin.Modified, r.Origin.Modified
	}
	if found := foldersOnDisk("/", slug); len(found) == 1 {
		r.SetCwd(jsonscan.String(found[0]))
	}
}

// identity returns a hash of all prompts and calls so far. Cursor rewrites a moved conversation under a new
// id, and both copies must get the same keys.
func (r *reader) identity(next string) string {
	r.Cursor.Thread = strconv.FormatUint(text.Hash(r.Cursor.Thread, next), 16)
	return r.Cursor.Thread
}

func (r *reader) user(whole string) {
	words := transcript.AfterBlocks(whole)
	isTagged := strings.Contains(whole, "<user_query>")
	if isTagged {
		words = strings.TrimSpace(transcript.Element(whole, "user_query"))
		r.Cursor.HasEvents = true
	}
	identity := r.identity(transcript.Element(whole, "timestamp") + words)
	if r.Subagent || r.Cursor.HasEvents && !isTagged || isCannedRequest(words) {
		r.Mark(record.Turn)
	} else {
		r.Prompt(words, identity, 0)
	}
}

// isCannedRequest reports whether the client wrote a message that is tagged as the person's.
func isCannedRequest(words string) bool {
	return text.ContainsAny(words, "Implement the plan as specified", "Briefly inform the user about the task result")
}

func (r *reader) assistant() {
	for _, block := range r.Get("message").Get("content").Elements() {
		if !block.Get("type").Is("tool_use") {
			r.AgentMessage(block.Get("text"))
			continue
		}
		tool, input := block.Get("name").Text(), block.Get("input")
		if slug := slugIn(r.Origin.Path); r.Cwd == "" && slug != "" {
			isProject := func(folder string) bool { return slugOf(folder) == slug }
			r.SetCwd(jsonscan.String(dialect.FolderNamedIn(input, isProject)))
		}
		id := r.identity(fmt.Sprint(tool, input.Get("command").Text(), input.Get("path").Text()))
		tools.AddCall(r.Builder, dialect.LoggedCall{ID: id, Tool: tool, Input: input, Identity: id})
		r.SetResult(id, transcript.Result{Outcome: record.Unknown})
	}
}
