package snapshot

import (
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/protection"
)

// Mechanism is a kind of protection that acts automatically. The values are JSON contents.
type Mechanism string

// The mechanisms.
const (
	Blocking  Mechanism = "bloqueio"
	Gating    Mechanism = "portao"
	Reminding Mechanism = "lembrete"
	Nothing   Mechanism = "nenhum"
)

// MechanismOf returns a rule's kind. A rewrite counts as a block, a warning as a reminder, and a line of the brief as
// nothing.
func MechanismOf(rule *protection.Rule) Mechanism {
	switch {
	case rule.AtStart:
		return Nothing
	case rule.AtEnd() && rule.Stops():
		return Gating
	case rule.Stops():
		return Blocking
	}
	return Reminding
}

// Mechanism returns the strongest that a group has, active or proposed.
func (s *Snapshot) Mechanism(g *group.Group) Mechanism {
	has := map[Mechanism]bool{Gating: s.Gated[g.ID] != "" || len(s.GatesFor(g)) > 0}
	for _, guard := range s.GuardsOf(g) {
		has[MechanismOf(guard.Rule)] = true
	}
	for _, proposal := range s.ProposalsFor(g) {
		if !proposal.IsGate() {
			has[MechanismOf(&proposal.Rule)] = true
		}
	}
	for _, mechanism := range []Mechanism{Blocking, Gating, Reminding} {
		if has[mechanism] {
			return mechanism
		}
	}
	return Nothing
}

// GuardsOf returns the active rules that cover a group, or were made for it.
func (s *Snapshot) GuardsOf(g *group.Group) []Guard {
	var found []Guard
	for i := range s.Guards {
		rule := s.Guards[i].Rule
		if rule.ID == g.Shield.Rule || rule.ID == g.Shield.Reminder || g.Is(rule.Group) {
			found = append(found, s.Guards[i])
		}
	}
	return found
}

// ProposalsFor returns the proposals that would protect a group better.
func (s *Snapshot) ProposalsFor(g *group.Group) []*protection.Proposal {
	var found []*protection.Proposal
	for i := range s.Proposals {
		p := &s.Proposals[i]
		if p.Change != protection.Retire && (p.Group == g.ID || slices.Contains(p.Groups, g.ID)) {
			found = append(found, p)
		}
	}
	return found
}

// GatesFor returns the gates that are proposed for a group.
func (s *Snapshot) GatesFor(g *group.Group) (gates []protection.Gate) {
	for _, p := range s.ProposalsFor(g) {
		if p.IsGate() {
			gates = append(gates, p.Gate())
		}
	}
	return gates
}
