package report

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"maps"
	"slices"
	"strings"

	"github.com/yuin/goldmark"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

//go:embed page.html
var pageTemplate string

const (
	htmlEvidence = 30
	mapProjects  = 20
	chartHeight  = 4.9 // rem
)

type htmlPage struct {
	Language, Title         string
	Totals, Headlines, More template.HTML
	Charts                  []htmlChart
	Ladder                  []htmlRung
	Projects                []string
	Map                     []htmlRow
	Cards                   []htmlCard
	Before, After           []htmlSection
}

type htmlChart struct {
	Name  string
	Weeks []htmlWeek
}

type htmlWeek struct{ Day, Label, Note, Height string }

type htmlRung struct {
	Name         string
	Count, Width int
}

type htmlRow struct {
	Title  string
	Counts []int
}

type htmlCard struct {
	Heading, Body, Evidence, Footer template.HTML
	Summary                         string
}

type htmlSection struct {
	Title string
	Body  template.HTML
}

// rendered is safe twice over: the Markdown has the user's text escaped, and goldmark drops raw HTML.
func rendered(markdown string) template.HTML {
	var out strings.Builder
	_ = goldmark.Convert([]byte(markdown), &out) // a Builder never fails
	return template.HTML(out.String())
}

func renderedSections(sections ...section) []htmlSection {
	var all []htmlSection
	for _, s := range sections {
		if s.body != "" {
			all = append(all, htmlSection{s.title, rendered(s.body)})
		}
	}
	return all
}

// HTML returns the report as one page that needs no network and no script.
func HTML(o *snapshot.Snapshot, dir string) ([]byte, error) {
	p := page{o, dir}
	data := htmlPage{Language: o.Language.Pick("pt-BR", "en"), Title: p.t("title", o.Today), Totals: rendered(p.totals()), After: renderedSections(p.guards(), p.read())}
	if len(o.Records) > 0 {
		data.Headlines, data.More, data.Charts, data.Ladder = rendered(p.headlines()), rendered(p.moreCandidates()), p.charts(), p.ladder()
		data.Before, data.After = renderedSections(p.recent()), renderedSections(p.afterCandidates()...)
		data.Projects, data.Map = p.projectMap()
	}
	for i, g := range p.top() {
		c := p.card(i+1, g, htmlEvidence)
		data.Cards = append(data.Cards, htmlCard{rendered("### " + c.heading), rendered(c.body), rendered(c.evidence), rendered(c.footer), p.t("evidence", len(g.Occurrences))})
	}
	layout, err := template.New("page").Funcs(template.FuncMap{"t": func(key string) string { return p.t(key) }}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = layout.Execute(&out, data)
	return out.Bytes(), err
}

func (p page) charts() []htmlChart {
	var charts []htmlChart
	for _, s := range p.series() {
		if !slices.ContainsFunc(s.weeks, hasData) {
			continue
		}
		chart := htmlChart{Name: s.name}
		for _, week := range s.weeks {
			bar := htmlWeek{p.Language.Day(week.Monday, week.Monday), "·", p.t("no-data"), fmt.Sprintf("%.2f", chartHeight*week.Share())}
			if hasData(week) {
				bar.Label = fmt.Sprintf("%d%%", percent(week.Share()))
				bar.Note = fmt.Sprintf("%s (%d/%d)", bar.Label, week.Repeats, week.Total)
			}
			chart.Weeks = append(chart.Weeks, bar)
		}
		charts = append(charts, chart)
	}
	return charts
}

func (p page) ladder() []htmlRung {
	var counts [record.Rungs]int
	for _, g := range p.Groups {
		if g.Repeated() {
			counts[g.Rung]++
		}
	}
	var rungs []htmlRung
	for rung, count := range slices.Backward(counts[:]) {
		rungs = append(rungs, htmlRung{record.Rung(rung).String(), count, 100 * count / max(1, slices.Max(counts[:]))})
	}
	return rungs
}

// projectMap crosses the top candidates with the projects that they hit most.
func (p page) projectMap() (projects []string, rows []htmlRow) {
	hits := map[string]int{}
	for _, g := range p.top() {
		for _, o := range g.Occurrences {
			hits[o.Record.Project]++
		}
	}
	projects = slices.SortedFunc(maps.Keys(hits), func(a, b string) int { return cmp.Or(hits[b]-hits[a], cmp.Compare(a, b)) })
	projects = projects[:min(len(projects), mapProjects)]
	for i, g := range p.top() {
		row := htmlRow{Title: fmt.Sprintf("%d. %s", i+1, text.Cut(text.Line(strings.ReplaceAll(Title(p.Snapshot, g), "`", "")), 60))}
		for _, name := range projects {
			row.Counts = append(row.Counts, g.TimesIn(name))
		}
		rows = append(rows, row)
	}
	for i, name := range projects {
		projects[i] = text.Line(name)
	}
	return projects, rows
}
