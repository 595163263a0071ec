package report

import (
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
	"jardim/internal/rules/propose"
)

// These names were released here, and stay. The work is done in internal/rules/propose.

// Propose derives a rule for each candidate that a command causes, and keeps it
// only in a form that the stored commands show to be safe.
func Propose(s *snapshot.Snapshot, existing []*rules.Rule, rejected []approval.Rejection) []approval.Proposal {
	return propose.After(s).Rules(s.Groups, existing, rejected)
}

// Replay counts what one rule would have stopped among the stored commands.
func Replay(s *snapshot.Snapshot, rule *rules.Rule) approval.Replay {
	return propose.After(s).Replay(rule)
}
