package report

import (
	"fmt"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/approval"
)

const (
	daysBefore = 56 // over which the rate before approval is taken
	daysToHold = 7
	daysToIdle = 14
)

// effect is what became of a rule's mistake.
type effect struct {
	Rule    string  `json:"id"`
	Verdict string  `json:"veredito"`
	Since   string  `json:"desde"`
	Before  float64 `json:"por_semana_antes"`
	After   float64 `json:"por_semana_depois"`
	Blocks  int     `json:"bloqueios"`
	Leaks   int     `json:"vazamentos"`
	key     string
}

func (p page) effect(g snapshot.Guard) effect {
	e := effect{Rule: g.Rule.ID, Since: g.Since, Blocks: g.Blocks, Leaks: len(g.Leaks)}
	days, from := max(0, record.DaysBetween(g.Since, p.Today)), record.AddDays(g.Since, -daysBefore)
	for _, o := range g.Seen {
		if date := o.Record.Date; date > g.Since && date <= p.Today {
			e.After += 7 / float64(max(7, days))
		} else if date > from && date <= g.Since {
			e.Before += 7.0 / daysBefore
		}
	}
	switch {
	case !g.Installed:
		e.Verdict = "sem-gancho"
	case e.Leaks > 0:
		e.Verdict, e.key = "vazando", "verdict.leaking"
	case e.Blocks > 0 && days >= daysToHold:
		e.Verdict, e.key = "segurando", "verdict.holding"
	case days >= daysToIdle:
		e.Verdict, e.key = "ociosa", "verdict.idle"
	default:
		e.Verdict, e.key = "cedo", "verdict.early"
	}
	return e
}

func (p page) rate(perWeek float64) string {
	return strings.Replace(fmt.Sprintf("%.1f", perWeek), ".", p.Language.Pick(",", "."), 1)
}

func (p page) guards() section {
	var items []string
	for _, g := range p.Guards {
		if !g.Installed {
			items = append(items, p.t("guard.uninstalled", code(g.Rule.ID)))
			continue
		}
		e := p.effect(g)
		var details []string
		for _, leak := range g.Leaks {
			details = append(details, p.evidence(leak.Record))
		}
		line := p.t("guard", code(e.Rule), p.t(e.key), p.rate(e.Before), p.rate(e.After), e.Blocks, p.day(e.Since))
		if len(g.Uncovered) > 0 {
			line += ". " + p.t("guard.partly", escapeProse(text.Line(some(g.Uncovered, 4))))
		}
		items = append(items, line+indent(p.capped(details, evidenceShown)))
	}
	return section{p.t("guards"), bullets(items)}
}

// proposalLines describes a proposal; quote and literal prepare prose and commands for the medium.
func (p page) proposalLines(proposal approval.Proposal, quote, literal func(string) string) (head string, details []string) {
	head = fmt.Sprintf("%s · %s %s", literal(proposal.ID), p.t("action."+string(proposal.Does())), literal(proposal.Pattern))
	if proposal.Except != "" {
		head += ", " + p.t("except") + " " + literal(proposal.Except)
	}
	if len(proposal.Projects) > 0 {
		head += ", " + p.t("only-in", quote(strings.Join(proposal.Projects, ", ")))
	}
	replay := proposal.Replay
	details = []string{p.t("message", quote(proposal.Message)), p.t("replay.unproven")}
	if replay.Proven {
		details[1] = p.t("replay", replay.Failed, replay.Worked)
	}
	for _, command := range replay.FailedSamples {
		details = append(details, p.t("replay.failed", literal(command)))
	}
	for _, command := range replay.WorkedSamples {
		details = append(details, p.t("replay.worked", literal(command)))
	}
	return head, details
}

func (p page) proposals() section {
	if len(p.Proposals) == 0 {
		return section{p.t("proposals"), p.t("proposals.none")}
	}
	var items []string
	for _, proposal := range p.Proposals {
		head, details := p.proposalLines(proposal, escape, code)
		items = append(items, head+indent(bullets(details)))
	}
	return section{p.t("proposals"), paragraphs(p.t("proposals.intro"), bullets(items))}
}
