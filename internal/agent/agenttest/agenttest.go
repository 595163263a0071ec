// Package agenttest is the suite that every agent passes. An agent's test gives
// Run its samples, which are made up: nothing here reads a real agent's folder.
package agenttest

import (
	"testing"

	"jardim/internal/agent"
	"jardim/internal/agent/dialect"
	"jardim/internal/model/record"
)

// Secret is a setting whose value must never be kept.
const Secret = "TOKEN=" + secretValue

const secretValue = "abc123xyz789"

// Samples are examples of an agent's logs, requests and replies, with the expected results.
type Samples struct {
	Sessions []Session
	// Stored are the sessions that must be read from disk: documents, and logs whose path matters.
	Stored []Stored
	// WithSecret is a log with Secret in a person's message, in a command, and in that command's failure.
	WithSecret string

	Requests []Request
	Replies  []Reply // must include a block
	Failed   Failure
	// Held is a log of one command, which the hook held with Reminder.
	Held string

	// Paths are written with slashes, from the user's home or from a project.
	Folder          string
	UserSettings    []string
	ProjectSettings []string
}

// Session is a log in one of the agent's formats.
type Session struct {
	Name  string
	Log   string
	Meta  record.Meta // without Agent
	Steps []string    // as Outline writes them
}

// Stored is a session on disk. Its Log is the path of one of its files.
type Stored struct {
	Session
	Files map[string]string // by path, written with slashes
}

// Request is an event as the agent sends it to the installed hook.
type Request struct {
	Name string
	JSON string
	Want dialect.Event
}

// Reminder is what the hook says when it holds a command once.
const Reminder = "[jardim:rule] Use the other option; it failed with an error before."

// Failure is what the hook gets after a command has printed "boom" and failed.
type Failure struct {
	JSON string
	Log  string // the session's log at that moment, if the event does not show the failure
}

// Reply is an answer with the reply that it must be encoded as.
type Reply struct {
	Name   string
	Answer dialect.Answer
	Want   dialect.Reply
}

// Run checks an agent, which must be in the registry.
func Run(t *testing.T, a agent.Agent, samples Samples) {
	t.Helper()
	if _, registered := agent.Named(a.Name()); !registered {
		t.Fatalf("%s is not in the registry", a.Name())
	}
	if len(samples.Sessions) == 0 || len(samples.Requests) == 0 || len(samples.Replies) == 0 {
		t.Fatal("the samples need sessions, requests and replies")
	}
	s := suite{a, samples}
	t.Run("reads its sessions", s.reads)
	t.Run("reads its files", s.readsFiles)
	t.Run("resumes from any byte", s.resumes)
	t.Run("sniffs its sessions", s.sniffs)
	t.Run("shares no log with another agent", s.sharesNoLog)
	t.Run("rejects other data", s.rejectsOtherData)
	t.Run("skips a bad line", s.skipsBadLines)
	t.Run("redacts", s.redacts)
	t.Run("decodes its events", s.decodesEvents)
	t.Run("encodes its replies", s.replies)
	t.Run("recognises a failure", s.recognisesFailure)
	t.Run("can be advised", s.takesAdvice)
	t.Run("reads a held call as denied", s.readsHeldCall)
	t.Run("never grants a call", s.neverGrants)
	t.Run("finds its settings", s.findsSettings)
	t.Run("hooks the calls", s.hooksCalls)
}

type suite struct {
	agent   agent.Agent
	samples Samples
}
