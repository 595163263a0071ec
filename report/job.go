package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

const (
	jobQuoteLimit = 400
	triedShown    = 12
)

// Job returns the job of making a mistake impossible, as plain text for an agent. All that comes from the user's files
// is quoted. If limit is above zero, the oldest occurrences are left out until the job has about that many bytes.
func Job(job snapshot.Job, limit int) string {
	p, g := page{Snapshot: job.Snapshot}, job.Group
	cure := p.CureOf(g)
	proof := fmt.Sprintf("jardim consertar %s --prova 'COMMAND' --degrau %s", g.ID, cure.Rung())
	task := paragraphs(
		p.t("job.opening", quote(cmp.Or(p.Folders[job.Project], job.Project))),
		p.t("job.mistake", quote(group.Title(p.Language, g)), p.cost(g), p.jobProjects(g)),
		p.t("job.goal", cure.Rung(), p.t("job."+string(cure))),
		p.t("job.steps", proof, g.ID),
		p.tried(g),
	)
	var occurrences []string
	size := len(task)
	for i, r := range slices.Backward(g.Records) {
		line := p.occurrence(r)
		size += len(line)
		if limit > 0 && size > limit {
			occurrences = append(occurrences, p.t("job.more", i+1, g.ID))
			break
		}
		occurrences = append(occurrences, line)
	}
	return paragraphs(task, p.t("job.evidence")+"\n"+bullets(occurrences))
}

func quote(s string) string { return strconv.Quote(text.Cut(text.Line(s), jobQuoteLimit)) }

func (p page) jobProjects(g *group.Group) string {
	open := g.OpenProjects()
	var all []string
	for _, name := range g.Projects {
		key := "job.project"
		if !slices.Contains(open, name) {
			key = "job.project-proven"
		}
		all = append(all, p.t(key, quote(name), g.TimesIn(name)))
	}
	return strings.Join(all, ", ")
}

// tried lists the fixes that did not keep the mistake from coming back, the latest first.
func (p page) tried(g *group.Group) string {
	var items []string
	add := func(item string) {
		if !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	for _, guard := range p.GuardsOf(g) {
		add(p.t("job.tried-rule", quote(guard.Rule.ID)))
	}
	if line := g.Instruction(); line != nil {
		add(quote(line.Text) + " · " + quote(fmt.Sprintf("%s:%d", line.File, line.Line)))
	}
	for _, r := range slices.Backward(g.Records) {
		if fix := group.FixIn(r); r.Kind == record.Lesson && fix != "" {
			add(quote(fix) + " · " + quote(r.Project))
		} else if r.Retry != "" {
			add(quote("$ "+r.Retry) + " · " + quote(r.Project))
		}
	}
	known := ""
	if remedy := group.TrapRemedy(p.Language, g); remedy != "" {
		known = p.t("job.known", quote(remedy))
	}
	if len(items) == 0 {
		return known
	}
	return paragraphs(p.t("job.tried")+"\n"+bullets(first(items, triedShown)), known)
}

func (p page) occurrence(r *record.Record) string {
	said := quote(r.Problem)
	if command := cmp.Or(r.Culprit, r.Command); command != "" {
		said = quote("$ "+command) + " → " + said
	}
	return strings.Join([]string{cmp.Or(r.Date, p.t("undated")), p.kind(r), quote(r.Place()), said}, " · ")
}
