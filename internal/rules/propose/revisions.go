package propose

import (
	"jardim/internal/model/protection"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
)

// Revisions proposes the promotion or the retirement that each reminder's results call for.
func (p Proposer) Revisions(guards []snapshot.Guard, decided approval.Decided) []protection.Proposal {
	var proposals []protection.Proposal
	for _, guard := range guards {
		id := string(guard.Change) + "-" + guard.Rule.ID
		if guard.Change == "" || decided.HasID(id) {
			continue
		}
		proposal := protection.Proposal{Rule: *guard.Rule}
		if guard.Change == protection.Promote {
			proposal = p.promoted(guard)
		}
		proposal.ID = id
		proposal.Approved = ""
		proposal.Revision = protection.Revision{
			Change: guard.Change, Of: guard.Rule.ID, Spoke: guard.Sessions, Unheeded: len(guard.Unheeded),
		}
		proposals = append(proposals, proposal)
	}
	return proposals
}

// promoted returns the reminder as a block. A reminder after an error has no call to block, so it becomes a line of the
// brief, in the projects where the mistake followed it.
func (p Proposer) promoted(guard snapshot.Guard) protection.Proposal {
	old := guard.Rule
	if old.Error == "" {
		block := *old
		block.Action = protection.Block
		return protection.Proposal{Rule: block, Replay: p.Replay(block)}
	}
	line := protection.Rule{
		AtStart: true, Action: protection.Remind, Tool: "*",
		Message: old.Message, Origin: old.Origin, Learned: old.Learned, Group: old.Group,
	}
	var unheededIn []string
	for _, o := range guard.Unheeded {
		if rules.Compile(*old).InScope(p.Folders[o.Record.Project]) {
			unheededIn = append(unheededIn, o.Record.Project)
		}
	}
	line.Projects = p.scopeOf(unheededIn...)
	if len(unheededIn) == 0 {
		line.Projects = old.Projects
	}
	return protection.Proposal{Rule: line}
}
