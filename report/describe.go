package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

const (
	titleLimit = 100
	quoteLimit = 150
)

// page writes about one overview. dir is the folder that links start from.
type page struct {
	*snapshot.Snapshot
	dir string
}

func (p page) t(key string, args ...any) string { return p.Language.T(key, args...) }

func (p page) day(date string) string { return p.Language.Day(date, p.Today) }

// Title names a group, as plain text.
func Title(o *snapshot.Snapshot, g *group.Group) string {
	switch r := g.Typical; {
	case g.Named:
		return strings.ReplaceAll(o.Language.Pick(g.Trap.Title, g.Trap.TitleEN), "{}", g.Subject)
	case r.Kind == record.Deviation:
		return o.Language.T("title." + r.Signature)
	case r.Kind == record.Error && r.Culprit != "":
		return "`" + text.Cut(strings.ReplaceAll(text.Line(r.Culprit), "`", "'"), titleLimit/3) + "`: " + shorten(r.Problem, titleLimit*2/3)
	case r.Kind == record.Error && r.Tool != "":
		return r.Tool + ": " + shorten(r.Problem, titleLimit)
	}
	return shorten(g.Typical.Problem, titleLimit)
}

func (p page) title(g *group.Group) string { return escape(Title(p.Snapshot, g)) }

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

func (p page) heading(g *group.Group, title string) string {
	return p.t("heading", title, g.Count, len(g.Projects), p.climb(g))
}

func (p page) points(points group.Points) string {
	return p.t("points", points.Total(), points.Occurrences, points.Projects, points.Climb, points.Recency, points.Written)
}

// why says what holds a group together, as plain text.
func (p page) why(g *group.Group) string {
	if len(g.Records) == 1 {
		return p.t("why.alone")
	}
	var reasons []string
	add := func(holds bool, reason string) {
		if holds {
			reasons = append(reasons, reason)
		}
	}
	add(g.Why.User, p.t("why.user"))
	if g.Why.Trap {
		add(true, p.t("why.trap", g.Trap.ID))
	}
	add(g.Typical.Kind == record.Deviation, p.t("why.finding"))
	add(g.Why.Signature != "" && len(g.Of(record.Error)) > 1, p.t("why.signature"))
	add(g.Why.Quoted, p.t("why.quoted"))
	add(len(g.Why.Words) > 0 && !g.Named, p.t("why.words", strings.Join(g.Why.Words, ", ")))
	add(len(reasons) == 0, p.t("why.text"))
	return p.t("why", strings.Join(reasons, "; "))
}

// Place is the short name that the report gives a record's file and line.
func Place(o *snapshot.Snapshot, r *record.Record) string { return page{Snapshot: o}.place(r) }

// place is a record's file and line, short but enough to find it.
func (p page) place(r *record.Record) string {
	name := filepath.Base(r.File)
	if folder := p.Folders[r.Project]; r.Kind == record.Lesson && fsx.Within(r.File, folder) {
		name = filepath.ToSlash(strings.TrimLeft(r.File[len(folder):], `/\`))
	} else if stem, _, _ := strings.Cut(name, ".jsonl"); len(stem) > 24 && text.IsASCII(stem) {
		name = "…" + name[len(stem)-8:]
	}
	return fmt.Sprintf("%s/%s:%d", r.Project, name, r.Line)
}

func (p page) link(r *record.Record) string {
	if r.Gone {
		return escapeProse(text.Line(p.place(r))) + " (" + p.t("gone") + ")"
	}
	return fmt.Sprintf("[%s](%s#L%d)", escapeProse(text.Line(p.place(r))), href(p.dir, p.Home, r.File), r.Line)
}

func (p page) evidence(r *record.Record) string {
	said := escape(shorten(r.Problem, quoteLimit))
	if command := cmp.Or(r.Culprit, r.Command); command != "" {
		said = code(text.Cut(text.Line(command), quoteLimit/2)) + " → " + escape(shorten(r.Problem, quoteLimit*2/3))
	}
	if r.Hidden {
		said += " (" + p.t("hidden") + ")"
	}
	return fmt.Sprintf("%s · %s · %s: %s", p.link(r), p.day(r.Date), p.t("kind."+string(r.Kind)), said)
}

// sample picks the evidence to show: the first occurrence, then the latest, new projects and kinds first.
func sample(g *group.Group, limit int) []*record.Record {
	picked := []*record.Record{g.Occurrences[0].Record}
	for _, fresh := range []bool{true, false} {
		for _, o := range slices.Backward(g.Occurrences) {
			if len(picked) < limit && !slices.ContainsFunc(picked, func(r *record.Record) bool {
				return r == o.Record || fresh && r.Project == o.Record.Project && r.Kind == o.Record.Kind
			}) {
				picked = append(picked, o.Record)
			}
		}
	}
	// A lesson that shares its occurrence with a session is still worth showing.
	for _, r := range g.Of(record.Lesson) {
		if len(picked) < limit && !slices.Contains(picked, r) {
			picked = append(picked, r)
		}
	}
	slices.SortFunc(picked, record.Chronological)
	return picked
}

func (p page) places(g *group.Group, limit int) string {
	var all []string
	for _, r := range sample(g, limit) {
		all = append(all, text.Line(p.place(r)))
	}
	return strings.Join(all, ", ")
}

// some lists the first few names and counts the rest.
func some(names []string, limit int) string {
	if len(names) > limit {
		return fmt.Sprintf("%s +%d", strings.Join(names[:limit], ", "), len(names)-limit)
	}
	return strings.Join(names, ", ")
}

// tilde shortens a path in the home folder.
func (p page) tilde(path string) string {
	if len(p.Home) > 1 && fsx.Within(path, p.Home) {
		return "~" + path[len(p.Home):]
	}
	return path
}
