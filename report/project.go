package report

import (
	"cmp"
	"slices"
	"strings"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

// ProjectView returns one project's page, in Markdown. Its links start from dir.
func ProjectView(view snapshot.Project, dir string) []byte {
	p := page{Snapshot: view.Snapshot, dir: dir}
	return document(
		Mark(p.Scope+" projeto")+"# "+p.t("project.title", escapeName(view.Name), p.Today),
		section{p.t("project.repeats"), p.projectRepeats(view.Name)},
		section{p.t("project.protections"), p.projectProtections()},
		section{p.t("project.others"), p.toolLessons(view.Lessons)},
	)
}

func (p page) projectRepeats(name string) string {
	repeats := slices.DeleteFunc(slices.Clone(p.Groups), func(g *group.Group) bool { return !g.Repeated() })
	if len(repeats) == 0 {
		return p.t("project.no-repeats")
	}
	slices.SortStableFunc(repeats, func(a, b *group.Group) int { return b.TimesIn(name) - a.TimesIn(name) })
	var items []string
	for _, g := range repeats {
		var details []string
		if fix := p.fixOf(ownPart(g, name)); fix != "" {
			details = append(details, escape(fix))
		}
		if proposals := p.shownProposals(g); len(proposals) > 0 {
			_, command := p.adoption(g)
			details = append(details, code(command)+indent(p.terms(proposals)))
		}
		line := p.t("project.repeat", p.title(g), g.TimesIn(name), g.Count, code(g.ID))
		items = append(items, line+indent(bullets(details)))
	}
	return p.capped(items, p.Top)
}

// ownPart is a group with only one project's records, if those have a fix.
func ownPart(g *group.Group, project string) *group.Group {
	own := *g
	isElsewhere := func(r *record.Record) bool { return r.Project != project }
	own.Records = slices.DeleteFunc(slices.Clone(g.Records), isElsewhere)
	if lesson, _ := own.OwnFix(); lesson == nil && own.Retried() == nil {
		return g
	}
	return &own
}

// projectProtections lists the gates and the blocks, and counts the reminders.
func (p page) projectProtections() string {
	var items []string
	for _, on := range p.Gates {
		items = append(items, p.t("mechanism.gate-on", code(string(on.Kind))))
	}
	return cmp.Or(strings.TrimSpace(bullets(items)+"\n"+p.guards().body), p.t("project.unprotected"))
}

func (p page) toolLessons(lessons []snapshot.ToolLesson) string {
	var items []string
	for _, lesson := range lessons {
		g := lesson.Group
		line := code(lesson.Tool) + " · " + p.title(g) + " · " + p.link(g.Typical)
		items = append(items, line+indent(bullets([]string{escape(p.concreteFix(g))})))
	}
	return p.capped(items, p.Top)
}
