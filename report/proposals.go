package report

import (
	"slices"

	"jardim/internal/base/text"
	"jardim/internal/model/describe"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/snapshot"
)

func (p page) describer() describe.Describer {
	return describe.Describer{Language: p.Language, Prose: escape, Literal: code}
}

// terms lists, for the proposals that a command would approve, what each tells the agent or runs, and where.
func (p page) terms(proposals []*protection.Proposal) string {
	d := p.describer()
	var items []string
	for _, proposal := range proposals {
		line := d.T("terms", d.Scope(proposal), d.Prose(proposal.Message))
		if proposal.IsGate() {
			line = d.Literal(proposal.ID) + " · " + d.Sentence(proposal)
		} else if proposal.Does() == protection.Rewrite || !proposal.If.IsZero() || proposal.Change.Replaces() {
			line = d.Sentence(proposal) // the user also agrees to the change, or to a sonda
		}
		if !slices.Contains(items, line) {
			items = append(items, line)
		}
	}
	return bullets(items)
}

func withoutEmpty(parts []string) []string {
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" })
}

// proposals lists those that are decided one by one, and only counts the reminders.
func (p page) proposals() section {
	const shown = 30
	if len(p.Proposals) == 0 {
		return section{p.t("proposals"), p.t("proposals.none")}
	}
	d := p.describer()
	var items []string
	for i := range p.Proposals {
		if proposal := &p.Proposals[i]; !proposal.IsReminder() {
			details := withoutEmpty(append(d.Evidence(proposal), d.Patterns(proposal)))
			items = append(items, code(proposal.ID)+" · "+d.Sentence(proposal)+indent(bullets(details)))
		}
	}
	return section{p.t("proposals"), paragraphs(p.t("proposals.intro"), p.capped(items, shown), p.reminderCounts())}
}

func (p page) reminderCounts() string {
	repeated := map[string]bool{}
	for _, g := range p.Groups {
		repeated[g.ID] = g.Repeated()
	}
	counts := map[string]int{}
	for i := range p.Proposals {
		switch proposal := &p.Proposals[i]; {
		case !proposal.IsReminder():
		case proposal.AtStart:
			counts["reminders.start"]++
		case repeated[proposal.Group]:
			counts["reminders.repeats"]++
		default:
			counts["reminders.single"]++
		}
	}
	var items []string
	for _, key := range []string{"reminders.repeats", "reminders.single", "reminders.start"} {
		if counts[key] > 0 {
			items = append(items, p.t(key, counts[key]))
		}
	}
	if len(items) == 0 {
		return ""
	}
	return paragraphs(p.t("reminders.adopt"), bullets(items))
}

// Headlines names, for a terminal, what the first few of some proposals are for.
func Headlines(s *snapshot.Snapshot, proposals []protection.Proposal, most int) (lines []string) {
	for _, proposal := range proposals {
		line := proposal.Title
		if g := group.Find(s.Groups, proposal.Group); g != nil {
			line = page{Snapshot: s}.counted(g, group.Title(s.Language, g))
		}
		line = text.Line(line)
		if !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
		if len(lines) == most {
			break
		}
	}
	return lines
}
