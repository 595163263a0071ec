package propose

import (
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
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

// revisionsOfBlocks proposes to retire a rule whose refused form works now, and to make a rewrite of a block whose
// mended form has since been seen to work.
func (p Proposer) revisionsOfBlocks(
	ranked []*group.Group, guards []snapshot.Guard, decided approval.Decided,
) (proposals []protection.Proposal) {
	for _, guard := range guards {
		rule := *guard.Rule
		if !rule.Stops() || rule.Blamed == "" && rule.Group == "" {
			continue
		}
		proposal := protection.Proposal{Rule: rule, Revision: protection.Revision{Of: rule.ID}}
		if rule.Blamed != "" && p.useOf(rule).worksNow() {
			proposal.Change = protection.Retire
		} else if g := group.Find(ranked, rule.Group); g != nil && rule.Does() == protection.Block {
			if rewrite, mends := p.asRewrite(rule, g.Of(record.Error)); mends {
				proposal.Rule, proposal.Change, proposal.Replay = rewrite, protection.Promote, p.Replay(rewrite)
			}
		}
		proposal.ID, proposal.Approved = string(proposal.Change)+"-"+rule.ID, ""
		if proposal.Change != "" && !decided.HasID(proposal.ID) {
			proposals = append(proposals, proposal)
		}
	}
	return proposals
}

// untilRetired leaves out the revisions of a rule that come after its retirement.
func untilRetired(revisions []protection.Proposal) []protection.Proposal {
	isRetired := map[string]bool{}
	return slices.DeleteFunc(revisions, func(each protection.Proposal) bool {
		again := isRetired[each.Of]
		isRetired[each.Of] = again || each.Change == protection.Retire
		return again
	})
}
