package gate

import (
	"io"

	"jardim/internal/agent"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
	"jardim/internal/base/say"
	"jardim/internal/config"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
)

const (
	maxBlocks   = 3        // in a row, by one gate
	maxListed   = 15       // files or items in a message
	recentBytes = 32 << 20 // read from a transcript's end: hours of work, and a few milliseconds to read
)

// Runner applies the gates to one agent of one session.
type Runner struct {
	Dirs       config.Dirs
	Language   say.Language
	All        []protection.Gate // all of the user's gates
	Gates      []protection.Gate // those in force in the agent's folder
	Session    string
	SubagentID string
	Turn       string // the client's id of the turn, if it sends one
	Tool       string
	Call       string // the client's id of the tool call
	Transcript string
	LogLags    bool // the client writes the transcript a moment late
	Subagent   bool
	// OnFault receives the gates' own errors, which never hold the agent.
	OnFault func(error)

	state state
}

// Objection is a gate's reason for holding the agent.
type Objection struct {
	Kind   protection.GateKind
	Reason string
}

// Begin lets the gates record the project's state before the agent's first change.
func (r *Runner) Begin() {
	for _, g := range r.Gates {
		if atStart := r.definitionFor(g).atStart; atStart != nil {
			atStart(r, g)
		}
	}
}

// BeforeTool returns the objection that holds a tool call, if there is one.
func (r *Runner) BeforeTool(command, description string) (Objection, bool) {
	call := toolCall{command: command, description: description}
	for _, g := range r.Gates {
		beforeTool := r.definitionFor(g).beforeTool
		if beforeTool == nil {
			continue
		}
		if reason := beforeTool(r, call); reason != "" {
			return Objection{Kind: g.Kind, Reason: reason}, true
		}
	}
	return Objection{}, false
}

// Note passes a command or an edit to the gates that record them.
func (r *Runner) Note(step record.Step) {
	for _, g := range r.Gates {
		if note := r.definitionFor(g).note; note != nil {
			note(r, step)
		}
	}
}

// AtStop returns the objections to the agent's stop, and the notices for the user.
func (r *Runner) AtStop() (objections []Objection, notices []string) {
	if len(r.Gates) == 0 && !fsx.IsFile(r.stateFile()) {
		return nil, nil
	}
	kept := r.withState(func() {
		for _, g := range r.gatesAtStop() {
			result := r.judgeStop(g)
			if result.objection != "" {
				objections = append(objections, Objection{Kind: g.Kind, Reason: result.objection})
			}
			if result.notice != "" {
				notices = append(notices, result.notice)
			}
		}
		// Counts are reset only when the turn really ends. Otherwise two gates could block alternately for ever.
		if len(objections) == 0 {
			clear(r.state.Blocks)
		}
	})
	if !kept {
		return nil, notices // without a saved count, a gate could block for ever
	}
	return objections, notices
}

// judgeStop returns one gate's verdict. After maxBlocks objections in a row, it lets the agent stop, with a notice.
func (r *Runner) judgeStop(g protection.Gate) verdict {
	var result verdict
	if atStop := r.definitionFor(g).atStop; atStop != nil {
		result = atStop(r, g)
	}
	if result.objection == "" {
		delete(r.state.Blocks, keyOf(g))
		return result
	}
	r.state.Blocks[keyOf(g)]++
	if r.state.Blocks[keyOf(g)] > maxBlocks {
		return verdict{notice: r.Language.T("gate.gave-up", g.Kind, maxBlocks, result.objection)}
	}
	return result
}

// definitionFor returns a gate's definition, or an empty one if the gate does not apply to this agent.
func (r *Runner) definitionFor(g protection.Gate) definition {
	kind, _ := definitionOf(g.Kind)
	if kind.mainAgentOnly && r.Subagent {
		return definition{}
	}
	return kind
}

func (r *Runner) fault(err error) {
	if err != nil {
		r.OnFault(err)
	}
}

// recentSteps reads the steps at the end of the transcript.
func (r *Runner) recentSteps() (steps []record.Step, readable bool) {
	file, err := fsx.Open(r.Transcript)
	if err != nil {
		return nil, false
	}
	defer file.Close()
	var session transcript.Session
	if info, err := file.Stat(); err == nil && info.Size() > recentBytes {
		session.Meta, _ = agent.Sniff(transcript.Origin{}, file)
		_, _ = file.Seek(-recentBytes, io.SeekEnd)
	}
	if err := agent.Read(&session, file); err != nil || session.Agent == "" {
		return nil, false
	}
	return session.Steps, true
}

// firstFew returns as many items as a message may list.
func firstFew(items []string) []string { return items[:min(len(items), maxListed)] }
