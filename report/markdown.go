// Package report turns ranked groups into Markdown, HTML, JSON and proposed
// rules. It writes no file, and the same overview always gives the same bytes.
package report

import (
	"fmt"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/read/lessons"
)

const (
	evidenceShown = 4
	listShown     = 8
)

// section is a titled part of the report, in Markdown. An empty one is left out.
type section struct{ title, body string }

func paragraphs(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

func bullets(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "- " + strings.Join(items, "\n- ")
}

// capped shows the first items and counts the rest.
func (p page) capped(items []string, limit int) string {
	if len(items) > limit {
		items = append(items[:limit:limit], p.t("more", len(items)-limit))
	}
	return bullets(items)
}

func document(head string, sections ...section) []byte {
	parts := []string{head}
	for _, s := range sections {
		if s.body != "" {
			parts = append(parts, "## "+s.title, s.body)
		}
	}
	return []byte(paragraphs(parts...) + "\n")
}

// Mark is the first line of the report of one scope.
func Mark(scope string) string { return lessons.ReportMark + "relatorio " + scope + " -->\n" }

// Markdown returns the weekly report. Its links start from dir.
func Markdown(o *snapshot.Snapshot, dir string) []byte {
	p := page{o, dir}
	head := Mark(o.Scope) + paragraphs("# "+p.t("title", o.Today), p.totals())
	if len(o.Records) == 0 {
		return document(head, p.guards(), p.read())
	}
	return document(head, slices.Concat([]section{p.recurrence(), p.recent(), p.candidates()}, p.afterCandidates())...)
}

// Ladder returns only the ranking.
func Ladder(o *snapshot.Snapshot, dir string) []byte {
	p := page{o, dir}
	return document(Mark(o.Scope)+paragraphs("# "+p.t("title.degrau", o.Today), p.totals()), p.candidates(), p.moved(), p.templates())
}

func (p page) afterCandidates() []section {
	return []section{p.byClient(), p.moved(), p.proposals(), p.guards(), p.settled(), p.templates(), p.read()}
}

func (p page) totals() string {
	if len(p.Records) == 0 {
		return Nothing(p.Snapshot)
	}
	counts := map[record.Kind]int{}
	for _, r := range p.Records {
		counts[r.Kind]++
	}
	var kinds []string
	for _, kind := range []record.Kind{record.Lesson, record.Correction, record.Error, record.Deviation} {
		if counts[kind] > 0 {
			kinds = append(kinds, p.t("count."+string(kind), counts[kind]))
		}
	}
	repeated, across := p.Repeated()
	return p.t("totals", len(p.Records), len(p.Folders), strings.Join(kinds, ", "), repeated, across)
}

// Nothing says where a run looked, and shows a row to start with.
func Nothing(o *snapshot.Snapshot) string {
	p := page{Snapshot: o}
	var places []string
	for _, place := range o.Places {
		places = append(places, code(place))
	}
	row := "| data | o que quebrou | menor correção | prompt/infra |\n|---|---|---|---|\n| " + o.Today + " | " + p.t("nothing.row") + " | infra |"
	return paragraphs(p.t("nothing"), bullets(places), p.t("nothing.sample"), fence("markdown", row))
}

func (p page) recent() section {
	from := record.AddDays(p.Today, -7)
	var back, repeated, single []string
	for _, g := range p.Groups {
		if g.Ignored || !g.Worthwhile || g.ByClient() {
			continue
		}
		now, before := 0, false
		for _, o := range g.Occurrences {
			if date := o.Record.Date; date < from {
				before = true
			} else if date <= p.Today {
				now++
			}
		}
		switch {
		case now == 0:
		case before:
			back = append(back, p.t("recent.back", p.title(g), now, g.Count, p.day(lastBefore(g, from))))
		case g.Count > 1:
			repeated = append(repeated, p.t("recent.repeat", p.title(g), g.Count))
		default:
			single = append(single, p.t("recent.new", p.title(g), p.link(g.Records[0])))
		}
	}
	if items := slices.Concat(back, repeated, single); len(items) > 0 {
		return section{p.t("recent"), p.capped(items, listShown)}
	}
	return section{p.t("recent"), p.t("recent.none", p.day(from))}
}

func lastBefore(g *group.Group, date string) (last string) {
	for _, o := range g.Occurrences {
		if o.Record.Date < date {
			last = max(last, o.Record.Date)
		}
	}
	return last
}

func (p page) top() []*group.Group {
	all := p.Candidates(false)
	return all[:min(len(all), p.Top)]
}

// card is one candidate, in Markdown.
type card struct{ heading, body, evidence, footer string }

func (p page) card(rank int, g *group.Group, evidenceLimit int) card {
	var remedy string
	if commands := p.gateCommands(g); len(commands) > 0 {
		remedy = p.t("remedy.gates") + "\n\n" + fence("sh", strings.Join(commands, "\n"))
	} else {
		remedy = escape(Remedy(p.Snapshot, g))
	}
	var notes []string
	if g.CameBack {
		notes = append(notes, p.t("came-back"))
	}
	if g.SinceWritten > 0 {
		notes = append(notes, p.t("written", p.day(g.Written), g.SinceWritten))
	}
	if g.Shield.Tested && !g.Shield.Proven {
		notes = append(notes, p.t("unproven-test"))
	}
	if r := retried(g); r != nil {
		notes = append(notes, p.t("retry", code(text.Cut(r.Culprit, quoteLimit)), code(text.Cut(r.Retry, quoteLimit))))
	}
	var items []string
	for _, r := range sample(g, evidenceLimit) {
		items = append(items, p.evidence(r))
	}
	if rest := len(g.Occurrences) - len(items); rest > 0 {
		items = append(items, p.t("evidence.more", rest, g.ID))
	}
	footer := []string{
		p.points(g.Points),
		p.t("group", code(g.ID)), escape(p.why(g)),
	}
	return card{
		heading:  fmt.Sprintf("%d. %s", rank, p.heading(g, p.title(g))),
		body:     paragraphs(p.t("remedy", remedy), strings.Join(notes, " ")),
		evidence: bullets(items), footer: strings.Join(footer, " · "),
	}
}

func (p page) candidates() section {
	var parts []string
	for i, g := range p.top() {
		c := p.card(i+1, g, evidenceShown)
		parts = append(parts, "### "+c.heading, c.body, c.evidence, c.footer)
	}
	return section{p.t("candidates"), paragraphs(append(parts, p.moreCandidates())...)}
}

func (p page) moreCandidates() string {
	switch all := len(p.Candidates(false)); {
	case all == 0:
		return p.t("candidates.none")
	case all > p.Top:
		return p.t("candidates.more", all-p.Top)
	}
	return ""
}

func (p page) byClient() section {
	var items []string
	for _, g := range p.Candidates(true) {
		items = append(items, p.heading(g, "**"+p.title(g)+"**")+". "+escape(p.trapRemedy(g)))
	}
	if len(items) == 0 {
		return section{}
	}
	return section{p.t("client"), paragraphs(p.t("client.intro"), p.capped(items, 5))}
}

func (p page) moved() section {
	var items []string
	for _, g := range p.Groups {
		if !g.Repeated() || len(g.Projects) < 2 || g.ByClient() {
			continue
		}
		var steps []string
		for _, name := range g.Projects[:min(len(g.Projects), 4)] {
			first := slices.IndexFunc(g.Occurrences, func(o group.Occurrence) bool { return o.Record.Project == name })
			steps = append(steps, fmt.Sprintf("%s (%s)", escapeProse(text.Line(name)), p.day(g.Occurrences[first].Record.Date)))
		}
		if len(g.Projects) > len(steps) {
			steps = append(steps, fmt.Sprintf("+%d", len(g.Projects)-len(steps)))
		}
		items = append(items, "**"+escape(shorten(Title(p.Snapshot, g), titleLimit*2/3))+"**: "+strings.Join(steps, " → "))
	}
	return section{p.t("moved"), p.capped(items, listShown)}
}

func (p page) settled() section {
	var items []string
	for _, g := range p.Groups {
		var notes []string
		if g.Resolved != nil {
			notes = append(notes, p.t("resolved-on", p.day(g.Resolved.Date))+".")
		}
		if g.CameBack && g.Resolved != nil {
			notes = append(notes, p.t("came-back"))
		}
		if g.Shield.Proven {
			notes = append(notes, p.t("proven-test"))
		} else if g.Shield.Tested {
			notes = append(notes, p.t("unproven-test"))
		}
		if len(notes) > 0 && !g.Ignored {
			items = append(items, fmt.Sprintf("%s %s · %s · %s", code(g.ID), p.title(g), g.Rung, strings.Join(notes, " ")))
		}
	}
	return section{p.t("settled"), p.capped(items, 2*listShown)}
}

func (p page) templates() section {
	var parts []string
	for i, g := range p.top() {
		if language, body := p.template(g); body != "" {
			parts = append(parts, fmt.Sprintf("**%d.** %s", i+1, p.title(g)), fence(language, body))
		}
	}
	return section{p.t("ready"), paragraphs(parts...)}
}

func (p page) read() section {
	var places, outside []string
	for _, place := range p.Places {
		places = append(places, code(p.tilde(place)))
	}
	for _, folder := range p.Read.OutsideFolders {
		outside = append(outside, "--sessoes "+p.tilde(folder))
	}
	classes, stopped, ignored := map[record.Class]int{}, 0, 0
	for _, r := range p.Records {
		classes[r.Class]++
	}
	for i := range p.Commands {
		if outcome := p.Commands[i].Outcome; outcome == record.Refused || outcome == record.Denied || outcome == record.Cancelled {
			stopped++
		}
	}
	for _, g := range p.Groups {
		if g.Ignored {
			ignored++
		}
	}
	items := []string{p.t("read.files", p.Read.LessonFiles, p.Read.Sessions, len(p.Commands), some(places, 6))}
	note := func(count int, key string, more ...any) {
		if count > 0 {
			items = append(items, p.t(key, append([]any{count}, more...)...))
		}
	}
	if classes[record.Work]+classes[record.Noise] > 0 {
		items = append(items, p.t("read.errors", classes[record.Work], classes[record.Noise]))
	}
	note(stopped, "read.stopped")
	note(p.Read.Copies, "read.copies")
	note(p.Read.Gone, "read.gone")
	note(p.Read.Outside, "read.outside", code(strings.Join(outside, " ")))
	note(p.Read.Foreign, "read.foreign")
	note(ignored, "read.ignored")
	note(len(p.Warnings), "read.warnings")
	var warnings []string
	for _, w := range p.Warnings {
		place := p.tilde(w.File)
		if w.Line > 0 {
			place += fmt.Sprintf(":%d", w.Line)
		}
		warnings = append(warnings, code(place)+" "+escape(w.Message))
	}
	return section{p.t("read"), bullets(items) + indent(p.capped(warnings, 3*listShown))}
}

// indent nests a list under the item before it.
func indent(list string) string {
	if list == "" {
		return ""
	}
	return "\n  " + strings.ReplaceAll(list, "\n", "\n  ")
}
