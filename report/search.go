package report

import (
	"cmp"
	"io"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

// Found describes the results of a search for a terminal: each with its fix, and where that is written.
func Found(s *snapshot.Snapshot, results []group.Result) string {
	p := page{Snapshot: s}
	if len(results) == 0 {
		return p.t("search.none")
	}
	var parts []string
	for _, result := range results {
		g := result.Group
		heading := g.ID + "  " + text.Line(p.counted(g, group.Title(s.Language, g)))
		if result.Partial {
			heading += " · " + p.t("search.partial")
		}
		var lines []string
		if fix := p.concreteFix(g); fix != "" {
			lines = append(lines, "→ "+text.Line(fix))
		}
		r := fixSource(g)
		lines = append(lines, text.Line(p.tilde(r.Place())+" · "+p.day(r.Date)))
		parts = append(parts, under(heading, lines))
	}
	return paragraphs(parts...)
}

// fixSource is the record with a group's fix, or else its typical one.
func fixSource(g *group.Group) *record.Record {
	lesson, _ := g.OwnFix()
	if g.Said > 0 {
		return g.Typical
	}
	return cmp.Or(lesson, g.Retried(), g.Typical)
}

// counted is a title with how often and how widely the mistake happened.
func (p page) counted(g *group.Group, title string) string {
	if g.Said > 1 {
		return p.t("counted.said", title, g.Said, len(g.Projects))
	}
	return p.t("counted", title, g.Count, len(g.Projects))
}

// concreteFix is what to do about a group, in plain text. It is "" where there is only general advice.
func (p page) concreteFix(g *group.Group) string {
	_, own := g.OwnFix()
	retried := g.Retried()
	switch {
	case g.Named:
		return group.TrapRemedy(p.Language, g)
	case g.Card != nil:
		return p.t("remedy.model", g.Card.Remedy)
	case own != "":
		return group.Shorten(own, group.FixLimit)
	case retried != nil:
		failed, worked := text.Changed(retried.Culprit, retried.Retry, group.QuoteLimit)
		return p.t("retry", group.Span(failed, group.QuoteLimit), group.Span(worked, group.QuoteLimit))
	}
	return group.TrapRemedy(p.Language, g)
}

// FoundJSON writes the results of a search.
func FoundJSON(w io.Writer, s *snapshot.Snapshot, results []group.Result) error {
	out := searchJSON{Results: []resultJSON{}}
	for _, found := range results {
		g := found.Group
		fix := page{Snapshot: s}.concreteFix(g)
		if lesson := g.BestFix(); fix == "" && lesson != nil { // a lesson in one piece is its own fix
			fix = group.Shorten(lesson.Fix, group.FixLimit)
		}
		result := resultJSON{Group: g.ID, Title: group.Title(s.Language, g), Remedy: fix, Partial: found.Partial}
		for _, r := range g.Records {
			result.Records = append(result.Records, recordToJSON(r, g.ID))
		}
		out.Results = append(out.Results, result)
	}
	return encode(w, out)
}
