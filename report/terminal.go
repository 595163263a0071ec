package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/approval"
)

// GroupLine describes a group on one line of a terminal.
func GroupLine(o *snapshot.Snapshot, g *group.Group) string {
	line := g.ID + "  " + page{Snapshot: o}.heading(g, text.Line(Title(o, g)))
	if state := state(g); state != "" {
		line += " [" + state + "]"
	}
	return line
}

// GroupDetail describes a group with all its evidence, for a terminal.
func GroupDetail(o *snapshot.Snapshot, g *group.Group) string {
	p := page{Snapshot: o}
	lines := []string{GroupLine(o, g), "  " + text.Line(p.why(g))}
	if g.Repeated() {
		lines = append(lines, "  "+p.points(g.Points),
			"  "+text.Line(p.t("remedy.plain", Remedy(o, g))))
	}
	if g.SinceWritten > 0 {
		lines = append(lines, "  "+p.t("written", p.day(g.Written), g.SinceWritten))
	}
	for _, r := range g.Records {
		lines = append(lines, "", text.Line(fmt.Sprintf("%s · %s · %s · %s · %s", r.ID, p.t("kind."+string(r.Kind)), r.Project, p.day(r.Date), r.Place())))
		for _, part := range [...][2]string{{"$ ", r.Command}, {"", r.Problem}, {"→ ", r.Retry}, {"→ ", r.Fix}} {
			if part[1] != "" && (part[0] == "" || part[1] != r.Problem) {
				lines = append(lines, "  "+part[0]+text.Cut(text.Line(part[1]), 400))
			}
		}
	}
	if len(g.Maybe) > 0 {
		lines = append(lines, "", "talvez:")
	}
	for _, neighbour := range g.Maybe {
		lines = append(lines, "  "+GroupLine(o, neighbour.Group))
	}
	if _, body := p.template(g); body != "" && g.Candidate {
		lines = append(lines, "", p.t("ready")+":", body)
	}
	return strings.Join(lines, "\n")
}

// Doubt is two groups that may be one mistake.
type Doubt struct {
	A, B       *group.Group
	similarity float64
}

// Doubts returns the likeliest pairs of neighbours.
func Doubts(o *snapshot.Snapshot, limit int) []Doubt {
	var all []Doubt
	seen := map[[2]*group.Group]bool{}
	for _, g := range o.Groups {
		for _, neighbour := range g.Maybe {
			if other := neighbour.Group; !g.Ignored && !other.Ignored && !seen[[2]*group.Group{other, g}] {
				all, seen[[2]*group.Group{g, other}] = append(all, Doubt{g, other, neighbour.Similarity}), true
			}
		}
	}
	slices.SortStableFunc(all, func(x, y Doubt) int { return cmp.Compare(y.similarity, x.similarity) })
	return all[:min(len(all), limit)]
}

// Describe shows both sides of a doubt.
func (d Doubt) Describe() string {
	var lines []string
	for _, g := range [...]*group.Group{d.A, d.B} {
		r := g.Typical
		lines = append(lines, text.Line(fmt.Sprintf("%s (%d×, %s): %s", g.ID, g.Count, some(g.Projects, 2), text.Cut(r.Problem, 240))))
		if r.Fix != "" && r.Fix != r.Problem {
			lines = append(lines, "    → "+text.Cut(r.Fix, 200))
		}
	}
	return strings.Join(lines, "\n")
}

// DoubtsQuestion asks the user's own agent to settle the doubts.
func DoubtsQuestion(o *snapshot.Snapshot, doubts []Doubt) string {
	parts := []string{o.Language.T("doubts.question")}
	for _, d := range doubts {
		parts = append(parts, d.Describe()+"\njardim grupos juntar "+d.A.ID+" "+d.B.ID)
	}
	return paragraphs(parts...)
}

// ProposalDetail describes a proposal with its evidence and replay, for a terminal.
func ProposalDetail(language say.Language, proposal approval.Proposal) string {
	p := page{Snapshot: &snapshot.Snapshot{Language: language}}
	head, details := p.proposalLines(proposal, text.Line, text.Line)
	details[1] = strings.ReplaceAll(details[1], "**", "")
	return strings.Join(slices.Concat([]string{head, text.Line(proposal.Title), text.Line(proposal.Origin)}, details), "\n  ")
}
