package report

import (
	"slices"
	"strings"

	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/rules/approval"
)

// ProposalDetail describes a proposal with its evidence and replay, for a terminal.
func ProposalDetail(language say.Language, proposal approval.Proposal) string {
	m := onTerminal(language)
	lines := []string{m.heading(&proposal), text.Line(proposal.Title), text.Line(proposal.Origin)}
	return strings.Join(withoutEmpty(append(lines, m.details(&proposal)...)), "\n  ")
}

// ReminderLines describes a reminder for a long list on a terminal: when it speaks, and all that it says.
func ReminderLines(language say.Language, proposal approval.Proposal) (when, message string) {
	m := onTerminal(language)
	when = strings.Join(withoutEmpty([]string{m.heading(&proposal), m.replay(&proposal)}), " · ")
	return when, text.Line(proposal.Message)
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
	m := medium{Language: p.Language, prose: escape, literal: code, message: func(s string) string { return s }}
	var items []string
	for i := range p.Proposals {
		if proposal := &p.Proposals[i]; !proposal.IsReminder() {
			items = append(items, m.heading(proposal)+indent(bullets(m.details(proposal))))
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

// medium words a proposal for Markdown or a terminal, which make the user's text safe in different ways.
type medium struct {
	say.Language
	prose, literal func(string) string
	message        func(string) string // for jardim's own words, which are Markdown
}

func onTerminal(language say.Language) medium {
	plain := func(s string) string { return strings.ReplaceAll(s, "**", "") }
	return medium{Language: language, prose: text.Line, literal: text.Line, message: plain}
}

// heading says what approving a proposal would do.
func (m medium) heading(proposal *approval.Proposal) string {
	id := m.literal(proposal.ID) + " · "
	switch {
	case proposal.IsGate():
		kind, check := string(proposal.GateKind), m.literal(proposal.GateCommand)
		return id + m.T("offer."+kind, m.literal(kind), m.literal(proposal.GateProject), check)
	case proposal.Change == approval.Retire:
		return id + m.T("revision.aposentar", m.literal(proposal.Of), proposal.Spoke)
	}
	line := id + m.trigger(proposal)
	if proposal.Except != "" {
		line += ", " + m.T("except") + " " + m.literal(proposal.Except)
	}
	if len(proposal.Projects) > 0 {
		line += ", " + m.T("only-in", m.prose(strings.Join(proposal.Projects, ", ")))
	}
	return line
}

func (m medium) trigger(proposal *approval.Proposal) string {
	if proposal.AtStart {
		return m.T("trigger.start")
	}
	words := []string{m.T("action." + string(proposal.Does()))}
	if proposal.Error != "" {
		words = append(words, m.T("trigger.error", m.literal(proposal.Error)))
	}
	if proposal.Content != "" {
		words = append(words, m.T("trigger.content", m.literal(proposal.Content)))
	}
	switch {
	case proposal.Pattern == "":
	case len(words) > 1:
		words = append(words, m.T("trigger.in", m.literal(proposal.Pattern)))
	default:
		words = append(words, m.literal(proposal.Pattern))
	}
	return strings.Join(words, " ")
}

func (m medium) details(proposal *approval.Proposal) []string {
	var lines []string
	if proposal.Change == approval.Promote {
		lines = append(lines, m.T("revision.promover", m.literal(proposal.Of), proposal.Spoke, proposal.Unheeded))
	}
	if !proposal.IsGate() {
		lines = append(lines, m.T("message", m.prose(proposal.Message)))
	}
	return withoutEmpty(slices.Concat(lines, []string{m.replay(proposal)}, m.samples(proposal)))
}

func (m medium) replay(proposal *approval.Proposal) string {
	replay := proposal.Replay
	switch {
	case proposal.AtStart, proposal.Change == approval.Retire:
		return ""
	case proposal.IsGate():
		return m.T("replay.gate", replay.Sessions)
	case proposal.IsReminder() && replay.Sessions == 0:
		return m.T("replay.silent")
	case proposal.IsReminder():
		return m.T("replay.spoke", replay.Sessions, replay.OfSessions)
	case replay.Written > 0:
		return m.T("replay", replay.Failed, replay.Worked) + " " + m.T("replay.written", replay.Written)
	case !replay.Proven:
		return m.message(m.T("replay.unproven"))
	}
	return m.T("replay", replay.Failed, replay.Worked)
}

func (m medium) samples(proposal *approval.Proposal) []string {
	var lines []string
	for _, command := range proposal.Replay.FailedSamples {
		lines = append(lines, m.T("replay.failed", m.literal(command)))
	}
	for _, command := range proposal.Replay.WorkedSamples {
		lines = append(lines, m.T("replay.worked", m.literal(command)))
	}
	return lines
}
