package report

import (
	"fmt"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
)

func (p page) top() []*group.Group { return first(p.Candidates(false), p.Top) }

func (p page) candidates() section {
	var parts []string
	for i, g := range p.top() {
		parts = append(parts, p.card(i+1, g))
	}
	parts = append(parts, p.moreCandidates())
	return section{p.t("candidates"), paragraphs(parts...)}
}

func (p page) moreCandidates() string {
	all := len(p.Candidates(false))
	switch {
	case all == 0:
		return p.t("candidates.none")
	case all > p.Top:
		return p.t("candidates.more", all-p.Top)
	}
	return ""
}

// card is one candidate of the long report.
func (p page) card(rank int, g *group.Group) string {
	return paragraphs(
		fmt.Sprintf("### %d. %s", rank, p.heading(g, p.title(g))),
		p.t("remedy", p.cardRemedy(g)), p.cardMechanism(g), p.cardNotes(g),
		p.cardEvidence(g, evidenceShown),
		strings.Join([]string{p.points(g), p.t("group", code(g.ID)), escape(p.why(g))}, " · "),
	)
}

func (p page) cardRemedy(g *group.Group) string {
	if commands := p.gateCommands(g); len(commands) > 0 {
		return paragraphs(p.t("remedy.gates"), fence("sh", strings.Join(commands, "\n")))
	}
	return escape(p.advice(g))
}

func (p page) cardNotes(g *group.Group) string {
	notes := []string{p.t("cost", p.cost(g))}
	if g.CameBack {
		notes = append(notes, p.t("came-back"))
	}
	if g.SinceWritten > 0 {
		notes = append(notes, p.t("written", p.day(g.Written), g.SinceWritten))
	}
	notes = append(notes, p.proofs(g, escapeName))
	if r := g.Retried(); r != nil {
		failed, worked := text.Changed(r.Culprit, r.Retry, group.QuoteLimit)
		notes = append(notes, p.t("retry", code(failed), code(worked)))
	}
	return strings.Join(withoutEmpty(notes), " ")
}

func (p page) cardEvidence(g *group.Group, limit int) string {
	var items []string
	for _, r := range g.Sample(limit) {
		items = append(items, p.evidence(r))
	}
	if rest := len(g.Occurrences) - len(items); rest > 0 {
		items = append(items, p.t("evidence.more", rest, g.ID))
	}
	return bullets(items)
}

// byClient lists the repeats that the agent's client already stops at little cost.
func (p page) byClient() section {
	const shown = 5
	var items []string
	for _, g := range p.Candidates(true) {
		items = append(items, p.heading(g, bold(p.title(g)))+". "+escape(group.TrapRemedy(p.Language, g)))
	}
	if len(items) == 0 {
		return section{}
	}
	return section{p.t("client"), paragraphs(p.t("client.intro"), p.capped(items, shown))}
}

// resting lists the candidates that the short report and the review leave out.
func (p page) resting() section {
	rests := p.Resting()
	var items []string
	for _, g := range p.Candidates(false) {
		if why := rests[g.ID]; why != "" {
			items = append(items, code(g.ID)+" "+p.counted(g, p.title(g))+" · "+p.t("rests."+string(why)))
		}
	}
	return section{p.t("rests"), bullets(items)}
}
