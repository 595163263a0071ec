package report

import (
	"cmp"
	"fmt"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

func (p page) title(g *group.Group) string { return escape(group.Title(p.Language, g)) }

func (p page) heading(g *group.Group, title string) string {
	return p.counted(g, title) + " · " + p.climb(g)
}

func (p page) climb(g *group.Group) string {
	switch {
	case g.Target > g.Rung:
		return g.Rung.String() + " → " + g.Target.String()
	case g.Candidate && len(g.Projects) > 1:
		return p.t("share", g.Rung)
	case g.Candidate:
		return p.t("redo", g.Rung)
	}
	return g.Rung.String()
}

func (p page) points(g *group.Group) string {
	points := g.Points
	return p.t("points",
		points.Total(), points.Occurrences, points.Projects, points.Climb, points.Recency, points.Written)
}

// why says what holds a group together, as plain text.
func (p page) why(g *group.Group) string {
	if len(g.Records) == 1 && (!g.Why.Rule || g.Instruction() == nil) {
		return p.t("why.alone")
	}
	reasons := p.whyBeyondWords(g)
	if g.Why.User {
		reasons = append(reasons, p.t("why.user"))
	}
	if g.Why.Trap {
		reasons = append(reasons, p.t("why.trap", g.Trap.ID))
	}
	if g.Typical.Kind == record.Deviation {
		reasons = append(reasons, p.t("why.finding"))
	}
	if g.Why.Signature != "" && len(g.Of(record.Error)) > 1 {
		reasons = append(reasons, p.t("why.signature"))
	}
	if g.Why.Quoted {
		reasons = append(reasons, p.t("why.quoted"))
	}
	if len(g.Why.Words) > 0 && !g.Named {
		reasons = append(reasons, p.t("why.words", strings.Join(g.Why.Words, ", ")))
	}
	return p.t("why", cmp.Or(strings.Join(reasons, "; "), p.t("why.text")))
}

// whyBeyondWords names the links other than shared words, such as a trap or the user's decision.
func (p page) whyBeyondWords(g *group.Group) []string {
	switch line := g.Instruction(); {
	case g.Why.Skipped != "":
		return []string{p.t("why.skipped")}
	case (g.Why.Rule || g.Said > 0) && line != nil:
		return []string{p.t("why.written", group.InstructionPlace(line))}
	case g.Why.Rule:
		return []string{p.t("why.rule")}
	case g.Said > 0:
		return []string{p.t("why.said")}
	case g.Why.Model:
		return []string{p.t("why.model")}
	}
	return nil
}

// state is where a group stands with the user. The values are JSON contents.
func state(g *group.Group) string {
	switch {
	case g.Ignored:
		return "ignorado"
	case g.Snoozed:
		return "adiado"
	case g.CameBack:
		return "voltou"
	case g.Resolved != nil:
		return "resolvido"
	case g.Shield.Installed:
		return "protegido"
	}
	return ""
}

func (p page) kind(r *record.Record) string { return p.t("kind." + string(r.Kind)) }

// evidence is one record on one line of Markdown.
func (p page) evidence(r *record.Record) string {
	said := escape(group.Shorten(r.Problem, group.QuoteLimit))
	if command := cmp.Or(r.Culprit, r.Command); command != "" {
		asked := code(text.Cut(text.Line(command), group.QuoteLimit/2))
		said = asked + " → " + escape(group.Shorten(r.Problem, group.QuoteLimit*2/3))
	}
	if r.Hidden {
		said += " (" + p.t("hidden") + ")"
	}
	return fmt.Sprintf("%s · %s · %s: %s", p.link(r), p.day(r.Date), p.kind(r), said)
}
