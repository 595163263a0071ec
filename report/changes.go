package report

import (
	"fmt"
	"slices"
	"strings"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// recent lists the last seven days: what came back, then what repeated, then what is new.
func (p page) recent() section {
	from := record.AddDays(p.Today, -7)
	var back, repeated, single []string
	for _, g := range p.Groups {
		if g.Ignored || g.Snoozed || !g.Worthwhile || g.ByClient() {
			continue
		}
		earlier, now := splitAt(g, from, p.Today)
		switch {
		case now == 0:
			continue
		case len(earlier) > 0:
			back = append(back, p.t("recent.back", p.title(g), now, g.Count, p.day(slices.Max(earlier))))
		case g.Count > 1:
			repeated = append(repeated, p.t("recent.repeat", p.title(g), g.Count))
		default:
			single = append(single, p.t("recent.new", p.title(g), p.link(g.Records[0])))
		}
	}
	items := slices.Concat(back, repeated, single)
	if len(items) == 0 {
		return section{p.t("recent"), p.t("recent.none", p.day(from))}
	}
	return section{p.t("recent"), p.capped(items, listShown)}
}

// splitAt returns the dates of the occurrences before a day, and counts those from then until today.
func splitAt(g *group.Group, from, today string) (earlier []string, since int) {
	for _, o := range g.Occurrences {
		if date := o.Record.Date; date < from {
			earlier = append(earlier, date)
		} else if date <= today {
			since++
		}
	}
	return earlier, since
}

// moved lists the mistakes that went from one project to another.
func (p page) moved() section {
	var items []string
	for _, g := range p.Groups {
		if g.Repeated() && len(g.Projects) > 1 && !g.ByClient() {
			title := group.Shorten(group.Title(p.Language, g), group.TitleLimit*2/3)
			items = append(items, bold(escape(title))+": "+p.journey(g))
		}
	}
	return section{p.t("moved"), p.capped(items, listShown)}
}

func (p page) journey(g *group.Group) string {
	const shown = 4
	var stops []string
	for _, name := range g.Projects[:min(len(g.Projects), shown)] {
		first := slices.IndexFunc(g.Occurrences, func(o group.Occurrence) bool { return o.Record.Project == name })
		stops = append(stops, fmt.Sprintf("%s (%s)", escapeName(name), p.day(g.Occurrences[first].Record.Date)))
	}
	if rest := len(g.Projects) - len(stops); rest > 0 {
		stops = append(stops, fmt.Sprintf("+%d", rest))
	}
	return strings.Join(stops, " → ")
}

// settled lists the groups that the user resolved or wrote a test for.
func (p page) settled() section {
	var items []string
	for _, g := range p.Groups {
		if notes := p.settlement(g); notes != "" && !g.Ignored {
			items = append(items, fmt.Sprintf("%s %s · %s · %s", code(g.ID), p.title(g), g.Rung, notes))
		}
	}
	return section{p.t("settled"), p.capped(items, 2*listShown)}
}

func (p page) settlement(g *group.Group) string {
	var notes []string
	if g.Resolved != nil {
		notes = append(notes, p.t("resolved-on", p.day(g.Resolved.Date))+".")
	}
	if (g.Resolved != nil || g.Shield.Proven) && g.CameBack {
		notes = append(notes, p.t("came-back"))
	}
	return strings.Join(withoutEmpty(append(notes, p.proofs(g, escapeName))), " ")
}

// proofs says where a group's fix is proven and where it is still open, or is "" if it has no test. safe is applied to
// the projects' names.
func (p page) proofs(g *group.Group, safe func(string) string) string {
	const projectsShown = 8
	open := g.OpenProjects()
	proven := slices.DeleteFunc(slices.Clone(g.Projects), func(name string) bool { return g.ProvenIn(name) == nil })
	switch {
	case !g.Shield.Tested:
		return ""
	case !g.Shield.Proven:
		return p.t("unproven-test")
	case len(g.Shield.Proofs) == 0:
		return p.t("proven-test")
	case len(proven) == 0:
		return p.t("fix.open", safe(some(open, projectsShown)))
	case len(open) == 0:
		return p.t("proven-in", safe(some(proven, projectsShown)))
	}
	return p.t("proven-in", safe(some(proven, projectsShown))) + " " + p.t("fix.open", safe(some(open, projectsShown)))
}
