package transcript

import (
	"iter"
	"slices"
	"strconv"

	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

const firstSteps = 16

// Builder is a session that a Reader is adding to.
type Builder struct {
	*Session
	// Line is the number of the line being read.
	Line int
	// MetaOnly means that only the session's Meta is wanted, so a reader may skip the steps.
	MetaOnly bool
	// Sidechain is set by a reader while it reads a subagent's lines inside the parent's file.
	Sidechain bool
	// Relayed means that those lines are only progress reports of the subagent's calls.
	Relayed bool

	calls  map[string]int // the index in Steps of each call id
	chosen Reader         // the reader for the log's agent; nil until the agent is known
}

func newBuilder(session *Session) *Builder {
	b := &Builder{Session: session, calls: map[string]int{}}
	for i := range session.Steps {
		if id := session.Steps[i].CallID; id != "" {
			b.calls[id] = i
		}
	}
	if session.Cursor.Waiting == nil {
		session.Cursor.Waiting = map[string]string{}
	}
	return b
}

// SetCwd sets the folder that the agent works in. The first one set is also the session's folder.
func (b *Builder) SetCwd(cwd jsonscan.Value) {
	if !cwd.IsString() || cwd.Is(b.Cursor.Cwd) {
		return
	}
	b.Cursor.Cwd = LocalPath(cwd.Text())
	if b.Cwd == "" {
		b.Cwd = b.Cursor.Cwd
	}
}

// Mark adds a step with no text, such as the start of a turn.
func (b *Builder) Mark(kind record.StepKind) {
	key := text.Hash(b.ID, string(kind), strconv.FormatInt(b.now(), 10), strconv.Itoa(b.Line))
	b.add(record.Step{Kind: kind, Key: key})
}

// now returns the time of the current line, or else the last time seen. Times are parsed only when needed,
// because most lines add no step.
func (b *Builder) now() int64 {
	if b.chosen != nil {
		b.noteTime(b.chosen)
	}
	return b.Cursor.Time
}

func (b *Builder) noteTime(reader Reader) {
	moment, known := reader.Time()
	if !known {
		return
	}
	b.Cursor.Time = moment.Unix()
	if b.Start == 0 {
		b.Start = b.Cursor.Time
	}
}

// Interrupted notes that the person stopped the agent.
func (b *Builder) Interrupted() {
	b.Cursor.Context |= record.AfterInterrupt
	b.Mark(record.Interrupt)
}

// Step returns the step of a call, or nil. The pointer is valid until another step is added.
func (b *Builder) Step(callID string) *record.Step {
	if at, known := b.calls[callID]; known {
		return &b.Steps[at]
	}
	return nil
}

// Drop blanks a step. Read removes blank steps when it ends, so indexes stay valid until then.
func (b *Builder) Drop(step *record.Step) {
	delete(b.calls, step.CallID)
	*step = record.Step{}
}

// MoveToEnd moves a pending call to the end of the steps, because a script may make its calls in any order.
func (b *Builder) MoveToEnd(step *record.Step) {
	if step.Outcome == record.Pending {
		moved := *step
		b.Drop(step)
		*b.add(moved) = moved // keeps the call's original line and time
	}
}

func isDropped(step record.Step) bool { return step.Kind == "" }

func (b *Builder) add(step record.Step) *record.Step {
	step.Line = b.Line
	step.Time = b.now()
	if b.Sidechain {
		step.Flags |= record.Sidechain
	}
	if b.Relayed {
		step.Flags |= record.Relayed
	}
	if step.CallID != "" {
		b.calls[step.CallID] = len(b.Steps)
	}
	if len(b.Steps) == cap(b.Steps) {
		// Steps are large, and doubling copies them less often than append would.
		b.Steps = slices.Grow(b.Steps, max(firstSteps, len(b.Steps)))
	}
	b.Steps = append(b.Steps, step)
	return &b.Steps[len(b.Steps)-1]
}

// agentActed notes that the agent wrote or called a tool, so the next prompt does not answer an earlier question.
func (b *Builder) agentActed() {
	b.Cursor.Acted = true
	b.Cursor.Context &^= record.AfterQuestion
}

// Recent yields the last steps of a kind, the newest first, up to a limit.
func (b *Builder) Recent(kind record.StepKind, limit int) iter.Seq[*record.Step] {
	return func(yield func(*record.Step) bool) {
		seen := 0
		for i := len(b.Steps) - 1; i >= 0 && seen < limit; i-- {
			if b.Steps[i].Kind != kind {
				continue
			}
			seen++
			if !yield(&b.Steps[i]) {
				return
			}
		}
	}
}
