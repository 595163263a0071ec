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

// Terms is all that an approved proposal says and does, for a terminal.
func Terms(language say.Language, proposal approval.Proposal) string {
	m := onTerminal(language)
	if proposal.IsGate() || proposal.Change == approval.Retire {
		return m.heading(&proposal)
	}
	return m.reach(&proposal) + "\n  " + m.T("message", m.prose(proposal.Message))
}

// Reach says when and where a rule speaks, for a terminal.
func Reach(language say.Language, proposal approval.Proposal) string {
	return onTerminal(language).reach(&proposal)
}

func (p page) medium() medium {
	return medium{Language: p.Language, prose: escape, literal: code, message: func(s string) string { return s }}
}

// terms lists what the proposals of a command of approval would tell the agent or run, and where.
func (p page) terms(proposals []*approval.Proposal) string {
	m := p.medium()
	var items []string
	for _, proposal := range proposals {
		line := m.T("terms", m.scope(proposal), m.prose(proposal.Message))
		if proposal.IsGate() {
			line = m.heading(proposal)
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
	m := p.medium()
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
	return id + m.reach(proposal)
}

// reach says when a rule speaks, and where.
func (m medium) reach(proposal *approval.Proposal) string {
	line := m.trigger(proposal)
	if tool := proposal.Prepared().Tool; tool != "Bash" && tool != "*" {
		line += " (" + m.prose(tool) + ")"
	}
	if proposal.Except != "" {
		line += ", " + m.T("except") + " " + m.literal(proposal.Except)
	}
	return line + ", " + m.scope(proposal)
}

func (m medium) scope(proposal *approval.Proposal) string {
	if len(proposal.Projects) == 0 {
		return m.T("everywhere")
	}
	return m.T("only-in", m.prose(strings.Join(proposal.Projects, ", ")))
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
