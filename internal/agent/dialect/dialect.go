// Package dialect is what the hook and an agent say to each other: an event in
// and an answer out, in terms that belong to no agent. It decides nothing.
package dialect

import (
	"encoding/json"

	"jardim/internal/model/record"
	"jardim/internal/read/shell"
)

// Dialect translates between one agent and the hook.
type Dialect interface {
	// Recognises reports whether a request has a sign that only this agent gives.
	Recognises(request *Request) bool
	// Decode reads a request. isShell knows every agent's shells, since one client may run another's hooks.
	Decode(request *Request, isShell func(tool string) bool) Event
	// Outcome says how a call ended. It may read a log, if the event does not tell.
	Outcome(event Event) record.Outcome
	// Encode words an answer. It must never grant a call: that would skip the user's own permission prompt.
	Encode(event Event, answer Answer) (Reply, error)
}

// Moment is the point of a session at which the hook is run.
type Moment int

// The moments.
const (
	Other Moment = iota // one that jardim has no use for
	SessionStart
	SubagentStart
	Compacted // the agent's context was cut down, and the client takes no answer
	BeforeTool
	AfterTool
	AfterFailedTool
	Stop
	SessionEnd
	Unknown // one that jardim has never heard of
)

// Event is what an agent tells the hook.
type Event struct {
	Moment  Moment
	Name    string // of an unknown event
	Session string
	Turn    string // the client's id of the turn, if it sends one
	Cwd     string

	// Of a start: the agent still has what it was told, or has lost it.
	Resumed, Emptied bool
	// Of a stop: the agent may change nothing, or only waits for a subagent.
	Planning, Waiting bool

	Borrowed bool // it came through another agent's entry

	Subagent   bool
	SubagentID string

	SessionLog string // the transcript of the whole session
	OwnLog     string // that of the agent or subagent that the event is about, if it is known

	Call Call
}

// SetMoment gives an event the moment that its name, which the common dialect lacks, stands for.
func (e *Event) SetMoment(moment Moment) { e.Moment, e.Name = moment, "" }

// Call is the tool call that an event is about.
type Call struct {
	ID   string
	Tool string

	Command     string
	Description string
	Background  bool
	Folder      string // where the command is told to run, if it is

	Delegates bool // it hands work to a subagent whose calls the hook may not see

	Paths []string // source.Removed marks one that is being deleted

	Arguments []string // every text in the input, unless the tool is one of the client's shells or file tools

	Written string          // the new text of a file tool
	Files   []shell.Content // the lines that a patch adds

	// Once the call has run: what a command printed, or why any tool failed, and as much as the event tells of how.
	Output  string
	Outcome record.Outcome
}

// SetResult says how the call ended.
func (c *Call) SetResult(outcome record.Outcome, output string) {
	c.Outcome, c.Output = outcome, output
}

// Answer is what the hook has to say. The zero value lets the agent go on in silence.
type Answer struct {
	Block  string // why the call must not run
	Ask    string // why the user must confirm the call
	Advice string // for the agent; the call runs, or has run
	Hold   string // why the agent must not stop yet
	Notice string // for the user
}

// Reply is an answer as the client takes it.
type Reply struct {
	Stdout   string
	Stderr   string
	ExitCode int
}

// JSONReply says an answer on standard output, or nothing if it is the zero value.
func JSONReply[T comparable](answer T) (Reply, error) {
	var zero T
	if answer == zero {
		return Reply{}, nil
	}
	line, err := json.Marshal(answer)
	if err != nil {
		return Reply{}, err
	}
	return Reply{Stdout: string(line) + "\n"}, nil
}
