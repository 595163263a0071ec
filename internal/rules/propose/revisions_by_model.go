package propose

import (
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
)

// fewestMisfires is how often a rule must have been needless before it goes back.
const fewestMisfires = 2

// OfGuard returns the subject of an active rule that the model wrote.
func (p Proposer) OfGuard(ranked []*group.Group, guard snapshot.Guard) Subject {
	rule := guard.Rule
	return Subject{Revises: rule, Group: group.Find(ranked, rule.Group), Card: p.cards[rule.Fingerprint()]}
}

// WentWrong says how a rule that the model wrote has leaked or misfired since it was approved, or returns nil.
func (p Proposer) WentWrong(guard snapshot.Guard) *Fault {
	if !guard.Rule.ByModel() || !guard.Installed {
		return nil
	}
	if len(guard.Leaks) > 0 {
		fault := faultOf("the mistake came back %d times with this rule on", len(guard.Leaks))
		for _, leak := range guard.Leaks {
			fault.Missed = append(fault.Missed, leak.Record)
		}
		return fault
	}
	worked := p.workedSince(guard)
	wasNeedless := guard.ForNothing >= fewestMisfires && 2*guard.ForNothing >= guard.Sessions
	// A call that a block matches has worked only if the user lifted the block.
	wasLifted := guard.Rule.Does() == protection.Block && len(worked) >= fewestMisfires
	if !wasNeedless && !wasLifted {
		return nil
	}
	return &Fault{Reason: "it held calls that were right", Met: worked}
}

func (p Proposer) workedSince(guard snapshot.Guard) (worked []*record.Command) {
	if guard.Rule.Error != "" || !guard.Rule.HasTrigger() {
		return nil
	}
	rule := rules.CompileForReplay(*guard.Rule)
	for c := range p.history.Commands(rule, "") {
		if c.Outcome != record.Worked || record.Day(c.Time) <= guard.Since {
			continue
		}
		if mayAct, unjudged := p.conditions.Judge(rule, c); mayAct && len(unjudged) == 0 {
			worked = append(worked, c)
		}
	}
	return worked
}

// revisionsByModel proposes the first proven draft that the model wrote in the place of each of its rules.
func (p Proposer) revisionsByModel(
	ranked []*group.Group, guards []snapshot.Guard, decided approval.Decided,
) (proposals []protection.Proposal) {
	for _, guard := range guards {
		if !guard.Rule.ByModel() {
			continue
		}
		old := guard.Rule
		for _, proposal := range p.Proven(p.OfGuard(ranked, guard)) {
			proposal.ID = old.ID
			isSame := proposal.Fingerprint() == old.Fingerprint()
			proposal.ID = newID(string(protection.Revise)+"-"+old.ID, old.Fingerprint())
			proposal.Revision = protection.Revision{Change: protection.Revise, Of: old.ID, Was: old.Fingerprint()}
			if !isSame && !decided.HasID(proposal.ID) {
				proposals = append(proposals, proposal)
				break
			}
		}
	}
	return proposals
}
