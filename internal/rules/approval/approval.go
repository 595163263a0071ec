// Package approval keeps proposals until the user decides on them, and is the
// only code that writes the user's rule file.
package approval

import (
	"jardim/internal/config"
	"jardim/internal/rules"
)

// Proposal is a rule, a gate or a revision of a reminder, with what speaks for it.
type Proposal struct {
	rules.Rule
	GateOffer
	Revision
	Title  string `json:"titulo"`
	Replay Replay `json:"replay"`
}

// IsRule is true of a proposal that is neither a gate nor a revision.
func (p *Proposal) IsRule() bool { return !p.IsGate() && p.Change == "" }

// IsReminder is true of a new rule that only reminds, or is a line of the brief.
func (p *Proposal) IsReminder() bool { return p.IsRule() && p.Does() == rules.Remind }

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
}

// Desk is where the user decides.
type Desk struct{ Dirs config.Dirs }
