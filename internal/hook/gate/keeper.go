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
	recentBytes = 32 << 20 // of a transcript: hours of work, and a few milliseconds to read
)

// Keeper applies a project's gates to one agent of one session.
type Keeper struct {
	Dirs       config.Dirs
	Language   say.Language
	All        []protection.Gate // the user's
	Gates      []protection.Gate // those in force where the agent stands
	Session    string
	SubagentID string
	Turn       string // the client's id of the turn, if it sends one
	Tool       string
	Call       string // its id of the tool call
	Transcript string
	LogLags    bool // the client writes the transcript a moment late
	Subagent   bool
	// OnFault is told of trouble of the gate's own, which never holds the agent.
	OnFault func(error)

	state state
}

// Objection is a gate that holds the agent.
type Objection struct {
	Kind   protection.GateKind
	Reason string
}

// Begin lets the gates see the project before the agent's first change.
func (k *Keeper) Begin() {
	for _, g := range k.Gates {
		if atStart := k.duties(g).atStart; atStart != nil {
			atStart(k, g)
		}
	}
}

// BeforeTool returns the objection that holds a tool call, if there is one.
func (k *Keeper) BeforeTool(command, description string) (Objection, bool) {
	call := toolCall{command: command, description: description}
	for _, g := range k.Gates {
		beforeTool := k.duties(g).beforeTool
		if beforeTool == nil {
			continue
		}
		if reason := beforeTool(k, call); reason != "" {
			return Objection{Kind: g.Kind, Reason: reason}, true
		}
	}
	return Objection{}, false
}

// Note tells the gates of a command or an edit.
func (k *Keeper) Note(step record.Step) {
	for _, g := range k.Gates {
		if note := k.duties(g).note; note != nil {
			note(k, step)
		}
	}
}

// AtStop returns what holds the agent, and what the user should be told.
func (k *Keeper) AtStop() (objections []Objection, notices []string) {
	if len(k.Gates) == 0 && !fsx.IsFile(k.stateFile()) {
		return nil, nil
	}
	kept := k.withState(func() {
		for _, g := range k.withVisited() {
			said := k.judgeStop(g)
			if said.objection != "" {
				objections = append(objections, Objection{Kind: g.Kind, Reason: said.objection})
			}
			if said.notice != "" {
				notices = append(notices, said.notice)
			}
		}
		// The count starts again only once the turn really ends, or two gates could take turns for ever.
		if len(objections) == 0 {
			clear(k.state.Blocks)
		}
	})
	if !kept {
		return nil, notices // a gate that cannot count its blocks must not block
	}
	return objections, notices
}

// judgeStop asks one gate, and overrules it once it has held the agent too often.
func (k *Keeper) judgeStop(g protection.Gate) verdict {
	var said verdict
	if atStop := k.duties(g).atStop; atStop != nil {
		said = atStop(k, g)
	}
	if said.objection == "" {
		delete(k.state.Blocks, keyOf(g))
		return said
	}
	k.state.Blocks[keyOf(g)]++
	if k.state.Blocks[keyOf(g)] > maxBlocks {
		return verdict{notice: k.Language.T("gate.gave-up", g.Kind, maxBlocks, said.objection)}
	}
	return said
}

// duties returns what a gate does for this agent, which may be nothing.
func (k *Keeper) duties(g protection.Gate) definition {
	kind, _ := definitionOf(g.Kind)
	if kind.mainAgentOnly && k.Subagent {
		return definition{}
	}
	return kind
}

func (k *Keeper) fault(err error) {
	if err != nil {
		k.OnFault(err)
	}
}

// recentSteps reads the end of the transcript, if there is one to read.
func (k *Keeper) recentSteps() (steps []record.Step, readable bool) {
	file, err := fsx.Open(k.Transcript)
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

// firstFew keeps as many items as a message lists.
func firstFew(items []string) []string { return items[:min(len(items), maxListed)] }
