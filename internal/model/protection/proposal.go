package protection

import "slices"

// Proposal is a rule, a gate or a revision of a rule, with the evidence for it.
type Proposal struct {
	Rule
	GateOffer
	Revision
	Title  string `json:"titulo"`
	Replay Replay `json:"replay"`
}

// IsRule is true of a proposal that is neither a gate nor a revision.
func (p *Proposal) IsRule() bool { return !p.IsGate() && p.Change == "" }

// IsReminder is true of a new rule that only reminds, or is a line of the brief. Such rules may be approved together.
func (p *Proposal) IsReminder() bool { return p.IsRule() && p.Does() == Remind && !p.StandsAlone() }

// StandsAlone is true of a proposal with a sonda or a por that a model or an agent wrote. That may be a command from a
// stranger's text, so it is approved only by itself, once it has been shown.
func (p *Proposal) StandsAlone() bool {
	return (p.ByModel() || p.ByAgent() || p.Change == Revise) && (p.If.Probe != "" || p.With != "")
}

// Replay is what a rule would have done to the stored commands.
type Replay struct {
	Failed        int      `json:"falhas"`
	Worked        int      `json:"funcionaram"`
	FailedSamples []string `json:"amostras_falhas,omitempty"`
	WorkedSamples []string `json:"amostras_funcionaram,omitempty"`
	// Written counts the edits that it matches.
	Written int `json:"escritos"`
	// Sessions counts the stored sessions in which it would have spoken, out of OfSessions.
	Sessions   int `json:"sessoes"`
	OfSessions int `json:"de_sessoes"`
	// Proven is false if it matches no stored command.
	Proven bool `json:"provada"`
	// NoCalls is true of a rule about a tool whose input is not stored, such as Read.
	NoCalls bool `json:"sem_chamadas,omitempty"`
	// Unjudged lists the conditions that the logs could not settle. The counts take them to have held.
	Unjudged []ConditionKey `json:"nao_julgadas,omitempty"`
}

// NoteUnjudged adds conditions to Unjudged, each once.
func (r *Replay) NoteUnjudged(keys ...ConditionKey) {
	for _, key := range keys {
		if !slices.Contains(r.Unjudged, key) {
			r.Unjudged = append(r.Unjudged, key)
		}
	}
}

// GateOffer is the part of a proposal that asks for a gate. It has the keys of the gate file.
type GateOffer struct {
	GateKind    GateKind `json:"portao,omitempty"`
	GateProject string   `json:"projeto,omitempty"`
	GateCommand string   `json:"comando,omitempty"`
	// Groups are the ids of the groups that the gate is for, the best ranked first.
	Groups []string `json:"grupos,omitempty"`
}

// IsGate reports whether a gate is asked for.
func (o GateOffer) IsGate() bool { return o.GateKind != "" }

// Gate returns the gate that is asked for.
func (o GateOffer) Gate() Gate {
	return Gate{Kind: o.GateKind, Project: o.GateProject, Command: o.GateCommand}
}

// Change is what should become of an active rule. The values are JSON contents.
type Change string

// The changes.
const (
	Promote Change = "promover"
	Retire  Change = "aposentar"
	Revise  Change = "reescrever" // the user's model wrote the rule anew
	Widen   Change = "ampliar"    // to a call that it missed
	Narrow  Change = "estreitar"  // to fewer projects
)

// Replaces is true of a change that puts another rule in the place of the old one.
func (c Change) Replaces() bool { return c == Revise || c == Widen || c == Narrow }

// Revision is the part of a proposal that is about an active rule.
type Revision struct {
	Change Change `json:"mudanca,omitempty"`
	Of     string `json:"regra,omitempty"`
	Was    string `json:"era,omitempty"` // the fingerprint of the rule that it was proposed for
	// Why a rule should be retired or narrowed: its mistake has a proof, or the rule is in the way. Lifts counts the
	// times that the user lifted it, and Resent the calls that it held and that then worked.
	Proven bool `json:"provado,omitempty"`
	Lifts  int  `json:"liberada,omitempty"`
	Resent int  `json:"reenviadas,omitempty"`
	// Spoke counts the sessions in which it spoke, and Unheeded the times that the mistake followed.
	Spoke    int `json:"falou,omitempty"`
	Unheeded int `json:"voltou,omitempty"`
}
