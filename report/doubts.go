package report

import (
	"cmp"
	"fmt"
	"slices"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/snapshot"
)

// Doubt is two groups that may be one mistake.
type Doubt struct {
	A, B       *group.Group
	similarity float64
}

// Doubts returns the likeliest pairs of neighbours, each once.
func Doubts(s *snapshot.Snapshot, limit int) []Doubt {
	type pair struct{ from, to *group.Group }
	var all []Doubt
	listed := map[pair]bool{}
	for _, g := range s.Groups {
		for _, neighbour := range g.Maybe {
			other := neighbour.Group
			if g.Ignored || other.Ignored || listed[pair{from: other, to: g}] {
				continue
			}
			listed[pair{from: g, to: other}] = true
			all = append(all, Doubt{A: g, B: other, similarity: neighbour.Similarity})
		}
	}
	slices.SortStableFunc(all, func(x, y Doubt) int { return cmp.Compare(y.similarity, x.similarity) })
	return first(all, limit)
}

// IsClose reports whether the two came near to being joined.
func (d Doubt) IsClose() bool { return d.similarity >= 0.2 }

// Describe shows both sides of a doubt.
func (d Doubt) Describe() string { return side(d.A) + "\n" + side(d.B) }

func side(g *group.Group) string {
	const projectsShown, problemLimit = 2, 240
	r := g.Typical
	projects, problem := some(g.Projects, projectsShown), text.Cut(r.Problem, problemLimit)
	line := text.Line(fmt.Sprintf("%s (%d×, %s): %s", g.ID, g.Count, projects, problem))
	if r.Fix != "" && r.Fix != r.Problem {
		line += "\n    → " + text.Cut(r.Fix, group.FixLimit)
	}
	return line
}

// DoubtsQuestion asks the user's own agent to settle the doubts.
func DoubtsQuestion(s *snapshot.Snapshot, doubts []Doubt) string {
	parts := []string{s.Language.T("doubts.question")}
	for _, d := range doubts {
		parts = append(parts, d.Describe()+"\njardim grupos juntar "+d.A.ID+" "+d.B.ID)
	}
	return paragraphs(parts...)
}
