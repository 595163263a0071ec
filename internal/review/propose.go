package review

import (
	"jardim/internal/model/protection"
	"jardim/internal/rules/propose"
)

// Propose checks and replays an agent's draft, and leaves it pending. An error says what to mend.
func (s *Session) Propose(draft string) (proposal protection.Proposal, err error) {
	decided, err := s.proposals().Decided()
	if err != nil {
		return proposal, err
	}
	proposal.Rule, err = propose.FromAgent(draft, decided, s.garden.Settings.Wrappers)
	if err != nil {
		return proposal, err
	}
	proposal.Title = s.t("propose.title")
	proposal.Replay, err = s.replayAsked(proposal.Rule)
	if err != nil {
		return proposal, err
	}
	return proposal, s.proposals().OfferAsked(proposal)
}

func (s *Session) replayAsked(rule protection.Rule) (protection.Replay, error) {
	if !s.garden.HasRun() {
		return protection.Replay{}, nil
	}
	proposer, hasHistory := s.proposer()
	if !hasHistory {
		return protection.Replay{}, nil
	}
	return proposer.ReplayAsked(rule)
}
