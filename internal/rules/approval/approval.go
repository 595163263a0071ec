// Package approval keeps proposals until the user decides on them, and is the
// only code that writes the user's rule file.
package approval

import (
	"slices"

	"jardim/internal/rules"
	"jardim/internal/setup/config"
)

// Proposal is a rule, with what speaks for it.
type Proposal struct {
	rules.Rule
	Title  string `json:"titulo"`
	Replay Replay `json:"replay"`
}

// Replay is what a rule would have done to the stored commands.
type Replay struct {
	Failed        int      `json:"falhas"`
	Worked        int      `json:"funcionaram"`
	FailedSamples []string `json:"amostras_falhas,omitempty"`
	WorkedSamples []string `json:"amostras_funcionaram,omitempty"`
	// Proven is false if it matches no stored command.
	Proven bool `json:"provada"`
}

// Rejection keeps a proposal away, whatever its group or id becomes.
type Rejection struct {
	ID      string `json:"id"`
	Pattern string `json:"padrao"`
	Group   string `json:"grupo,omitempty"`
	Date    string `json:"data"`
}

// covers is true of the rule that was rejected, and of another for the same pattern or group.
func (r Rejection) covers(proposed *rules.Rule) bool {
	sameGroup := r.Group != "" && r.Group == proposed.Group
	return r.ID == proposed.ID || r.Pattern == proposed.Pattern || sameGroup
}

// IsDecided reports whether the user has already approved or rejected such a rule.
func IsDecided(proposed *rules.Rule, existing []*rules.Rule, rejected []Rejection) bool {
	isSame := func(r *rules.Rule) bool { return r.ID == proposed.ID || r.Pattern == proposed.Pattern }
	isCovered := func(r Rejection) bool { return r.covers(proposed) }
	return slices.ContainsFunc(existing, isSame) || slices.ContainsFunc(rejected, isCovered)
}

// Desk is where the user decides.
type Desk struct{ Dirs config.Dirs }
