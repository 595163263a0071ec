package report

import (
	"fmt"
	"strings"

	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/rules/approval"
)

// ProposalDetail describes a proposal with its evidence and replay, for a terminal.
func ProposalDetail(language say.Language, proposal approval.Proposal) string {
	m := medium{Language: language, prose: text.Line, literal: text.Line}
	lines := []string{
		m.rule(proposal),
		text.Line(proposal.Title),
		text.Line(proposal.Origin),
		m.message(proposal),
		strings.ReplaceAll(m.replay(proposal), "**", ""),
	}
	return strings.Join(append(lines, m.samples(proposal)...), "\n  ")
}

func (p page) proposals() section {
	if len(p.Proposals) == 0 {
		return section{p.t("proposals"), p.t("proposals.none")}
	}
	m := medium{Language: p.Language, prose: escape, literal: code}
	var items []string
	for _, proposal := range p.Proposals {
		details := append([]string{m.message(proposal), m.replay(proposal)}, m.samples(proposal)...)
		items = append(items, m.rule(proposal)+indent(bullets(details)))
	}
	return section{p.t("proposals"), paragraphs(p.t("proposals.intro"), bullets(items))}
}

// medium words a proposal for Markdown or a terminal, which make the user's text safe in different ways.
type medium struct {
	say.Language
	prose, literal func(string) string
}

func (m medium) rule(proposal approval.Proposal) string {
	action := m.T("action." + string(proposal.Does()))
	line := fmt.Sprintf("%s · %s %s", m.literal(proposal.ID), action, m.literal(proposal.Pattern))
	if proposal.Except != "" {
		line += ", " + m.T("except") + " " + m.literal(proposal.Except)
	}
	if len(proposal.Projects) > 0 {
		line += ", " + m.T("only-in", m.prose(strings.Join(proposal.Projects, ", ")))
	}
	return line
}

func (m medium) message(proposal approval.Proposal) string {
	return m.T("message", m.prose(proposal.Message))
}

func (m medium) replay(proposal approval.Proposal) string {
	if !proposal.Replay.Proven {
		return m.T("replay.unproven")
	}
	return m.T("replay", proposal.Replay.Failed, proposal.Replay.Worked)
}

func (m medium) samples(proposal approval.Proposal) []string {
	var lines []string
	for _, command := range proposal.Replay.FailedSamples {
		lines = append(lines, m.T("replay.failed", m.literal(command)))
	}
	for _, command := range proposal.Replay.WorkedSamples {
		lines = append(lines, m.T("replay.worked", m.literal(command)))
	}
	return lines
}
