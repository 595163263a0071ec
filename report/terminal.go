package report

import (
	"cmp"
	"fmt"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

// GroupLine describes a group on one line of a terminal.
func GroupLine(s *snapshot.Snapshot, g *group.Group) string {
	line := g.ID + "  " + page{Snapshot: s}.heading(g, text.Line(group.Title(s.Language, g)))
	if state := state(g); state != "" {
		line += " [" + s.Language.T("state."+state) + "]"
	}
	return line
}

// GroupDetail describes a group with all its evidence, for a terminal.
func GroupDetail(s *snapshot.Snapshot, g *group.Group) string {
	p := page{Snapshot: s}
	parts := []string{p.summary(g)}
	for _, r := range g.Records {
		parts = append(parts, p.recordDetail(r))
	}
	if len(g.Maybe) > 0 {
		var neighbours []string
		for _, neighbour := range g.Maybe {
			neighbours = append(neighbours, GroupLine(s, neighbour.Group))
		}
		parts = append(parts, under(p.t("maybe"), neighbours))
	}
	if proofs := p.proofs(g, text.Line); proofs != "" {
		parts = append(parts, proofs)
	}
	if g.Candidate {
		parts = append(parts, p.t("review.yours", g.ID))
	}
	return paragraphs(parts...)
}

// under indents some lines below a heading.
func under(heading string, lines []string) string {
	return strings.Join(append([]string{heading}, lines...), "\n  ")
}

func (p page) summary(g *group.Group) string {
	lines := []string{text.Line(p.why(g))}
	if g.Repeated() {
		lines = append(lines, p.points(g), text.Line(p.t("remedy.plain", Remedy(p.Snapshot, g))))
	}
	if g.SinceWritten > 0 {
		lines = append(lines, p.t("written", p.day(g.Written), g.SinceWritten))
	}
	return under(GroupLine(p.Snapshot, g), lines)
}

func (p page) recordDetail(r *record.Record) string {
	const limit = 400
	var lines []string
	add := func(mark, said string) {
		repeatsProblem := mark != "" && said == r.Problem
		if said != "" && !repeatsProblem {
			lines = append(lines, mark+text.Cut(text.Line(said), limit))
		}
	}
	add("$ ", r.Command)
	add("", r.Problem)
	add("→ ", r.Retry)
	add("→ ", r.Fix)
	heading := strings.Join([]string{r.ID, p.kind(r), r.Project, p.day(r.Date), r.Place()}, " · ")
	return under(text.Line(heading), lines)
}

// DecisionLine describes a decision on one line, with its action as the file has it.
func DecisionLine(d group.Decision) string {
	about := cmp.Or(strings.Join(d.Groups, " "), strings.Join(d.Records, " "))
	if d.Until != "" {
		about += " → " + d.Until
	}
	return text.Line(fmt.Sprintf("%s · %s · %s %s · %s", d.ID, d.Date, d.Action, about, d.Note))
}
