package snapshot

import (
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
)

// Job is the work of making one mistake impossible in one project.
type Job struct {
	*Snapshot
	Group   *group.Group // without the records that must stay in other projects
	Project string
}

// Cure is a way to make a mistake impossible.
type Cure string

// The cures.
const (
	OwnInput       Cure = "etapa"  // a step that makes its own input
	SharedHelper   Cure = "funcao" // one helper that does it right
	LintRule       Cure = "linter" // a rule of the project's own linter
	Setting        Cure = "ajuste" // of the shell or the client
	RegressionTest Cure = "teste"
)

// Rung is the one that a cure reaches.
func (c Cure) Rung() record.Rung {
	switch c {
	case RegressionTest:
		return record.Test
	case LintRule:
		return record.Probe
	}
	return record.Architecture
}

// CureOf returns the cure that fits a mistake's kind.
func (s *Snapshot) CureOf(g *group.Group) Cure {
	isInCode := slices.ContainsFunc(s.ProposalsFor(g), func(p *protection.Proposal) bool { return p.Content != "" }) ||
		slices.ContainsFunc(s.GuardsOf(g), func(guard Guard) bool { return guard.Rule.Content != "" })
	target := g.Target
	if g.Trap != nil {
		target = g.Trap.Target // the group's is never below what its lessons claim to have reached
	}
	switch trap := g.Trap; {
	case trap != nil && isOfTheMachine(trap):
		return Setting
	case isInCode && target < record.Architecture && g.Typical.Kind != record.Error:
		return LintRule
	case target <= record.Test || g.Said > 0 || g.Typical.Kind == record.Deviation:
		return RegressionTest
	case trap == nil && target != record.Hook:
		return OwnInput
	}
	return SharedHelper
}

// isOfTheMachine is true of a trap that comes of what is installed, of the shell or of the client.
func isOfTheMachine(trap *group.Trap) bool {
	return trap.Environment || trap.ByClient || trap.DiskRule != nil || trap.Rule != nil && trap.Rule.With != ""
}
