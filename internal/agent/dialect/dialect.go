// Package dialect translates between agents and the hook: it decodes each agent's requests into an Event, and
// encodes an Answer as that agent's reply. It makes no decisions.
package dialect

import (
	"encoding/json"

	"jardim/internal/model/record"
	"jardim/internal/read/shell"
)

// Dialect translates between one agent and the hook.
type Dialect interface {
	// Recognises reports whether a request has a field or value that only this agent sends.
	Recognises(request *Request) bool
	// Decode reads a request. isShell accepts every agent's shell tools, because one client may run another's hooks.
	Decode(request *Request, isShell func(tool string) bool) Event
	// Outcome returns how a call ended. It may read a log if the event does not say.
	Outcome(event Event) record.Outcome
	// Encode turns an answer into a reply. It must never allow a call, which would skip the user's permission prompt.
	Encode(event Event, answer Answer) (Reply, error)
}

// Moment is the point of a session at which the hook is run.
type Moment int

// The moments.
const (
	Other Moment = iota // a known event that jardim does not use
	SessionStart
	SubagentStart
	Compacted // the agent's context was compacted; the client ignores any reply
	BeforeTool
	AfterTool
	AfterFailedTool
	Stop
	SessionEnd
	Unknown // an event that jardim does not know
)

// Event is what an agent tells the hook.
type Event struct {
	Moment  Moment
	Name    string // of an unknown event
	Session string
	Turn    string // the client's id of the turn, if it sends one
	Cwd     string

	// At a start: the agent's context was kept (Resumed), or was compacted or cleared (Emptied).
	Resumed, Emptied bool
	// At a stop: the agent is in plan mode (Planning), or a subagent is still running (Waiting).
	Planning, Waiting bool

	Borrowed bool // the event came through another agent's hook entry

	Subagent   bool
	SubagentID string

	SessionLog string // the transcript of the whole session
	OwnLog     string // the transcript of the agent or subagent that sent the event, if known

	Call Call
}

// SetMoment sets the moment of an event whose name is not in the common dialect, and clears Name.
func (e *Event) SetMoment(moment Moment) { e.Moment, e.Name = moment, "" }

// Call is the tool call that an event is about.
type Call struct {
	ID   string
	Tool string

	Command     string
	Description string
	Background  bool
	Folder      string // the command's working folder, if the call sets one

	Delegates bool // the call starts a subagent, whose calls the hook may not see

	Paths []string // a path that is being deleted starts with record.RemovedPath

	Arguments []string // every text in the input, unless the tool is one of the client's shells or file tools

	Written string          // the new text of a file tool
	Files   []shell.Content // the lines that a patch adds

	// Set after the call: a command's output or any tool's error, and the outcome as far as the event gives it.
	Output  string
	Outcome record.Outcome
}

// SetResult sets the call's outcome and output.
func (c *Call) SetResult(outcome record.Outcome, output string) {
	c.Outcome, c.Output = outcome, output
}

// Answer is the hook's response to an event. The zero value lets the agent continue with no message.
type Answer struct {
	Block  string // why the call must not run
	Ask    string // why the user must confirm the call
	Advice string // for the agent; the call runs, or has run
	Hold   string // why the agent must not stop yet
	Notice string // for the user
	// Input replaces the call's input. It must not come with a Block.
	Input *json.RawMessage
}

// Reply is an answer in the client's format.
type Reply struct {
	Stdout   string
	Stderr   string
	ExitCode int
}

// JSONReply returns a reply with the answer as JSON on standard output, or an empty reply for the zero value.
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
