package report

import (
	"slices"

	"jardim/internal/model/protection"
	"jardim/internal/model/snapshot"
)

// leakLine names the cause of a rule's latest leak, and the one next step.
func (p page) leakLine(guard snapshot.Guard) string {
	return p.t("leak", p.t("leak."+string(guard.Cause)), code(p.afterLeak(guard)))
}

// afterLeak returns the command that answers the cause of a rule's latest leak.
func (p page) afterLeak(guard snapshot.Guard) string {
	wanted := []protection.Change{protection.Promote, protection.Revise}
	switch guard.Cause {
	case snapshot.HookSilent:
		return "jardim doctor"
	case snapshot.Missed:
		wanted = []protection.Change{protection.Widen, protection.Revise}
	}
	for i := range p.Proposals {
		if each := &p.Proposals[i]; each.Of == guard.Rule.ID && slices.Contains(wanted, each.Change) {
			return "jardim ganchos aprovar " + idsOf([]*protection.Proposal{each})
		}
	}
	if guard.Cause == snapshot.Missed && guard.Rule.ByModel() && !guard.Reconsidered {
		return p.Unread.Command
	}
	return "jardim consertar " + guard.Mistake
}
