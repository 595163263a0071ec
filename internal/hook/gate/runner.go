package gate

import (
	"jardim/internal/base/fsx"
	"jardim/internal/base/say"
	"jardim/internal/config"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
)

const (
	maxBlocks = 3  // in a row, by one gate
	maxListed = 15 // files or items in a message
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

// Demand is what a gate or a rule asks of the agent at the end of its turn.
type Demand struct {
	Name      string // the gate's kind or the rule's id
	Key       string // tells apart the demands with one name
	Objection string // for the agent; "" if the demand is met
	Notice    string // for the user
}

// AtStop adds the gates' demands to those of the rules. It returns those that hold the agent, and the notices for the
// user. After maxBlocks objections in a row, a demand lets the agent stop, with a notice.
func (r *Runner) AtStop(ofRules ...Demand) (unmet []Demand, notices []string) {
	if len(r.Gates)+len(ofRules) == 0 && !fsx.IsFile(r.stateFile()) {
		return nil, nil
	}
	kept := r.withState(func() {
		for _, demand := range append(r.demands(), ofRules...) {
			demand = r.counted(demand)
			if demand.Objection != "" {
				unmet = append(unmet, demand)
			}
			if demand.Notice != "" {
				notices = append(notices, demand.Notice)
			}
		}
		// Counts are reset only when the turn really ends. Otherwise two gates could block alternately for ever.
		if len(unmet) == 0 {
			clear(r.state.Blocks)
		}
	})
	if !kept {
		return nil, notices // without a saved count, a gate could block for ever
	}
	return unmet, notices
}

func (r *Runner) demands() (all []Demand) {
	for _, g := range r.gatesAtStop() {
		if atStop := r.definitionFor(g).atStop; atStop != nil {
			result := atStop(r, g)
			all = append(all, Demand{string(g.Kind), keyOf(g), result.objection, result.notice})
		}
	}
	return all
}

func (r *Runner) counted(demand Demand) Demand {
	if demand.Objection == "" {
		delete(r.state.Blocks, demand.Key)
		return demand
	}
	r.state.Blocks[demand.Key]++
	if r.state.Blocks[demand.Key] > maxBlocks {
		return Demand{Notice: r.Language.T("gate.gave-up", demand.Name, maxBlocks, demand.Objection)}
	}
	return demand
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

// firstFew returns as many items as a message may list.
func firstFew(items []string) []string { return items[:min(len(items), maxListed)] }
