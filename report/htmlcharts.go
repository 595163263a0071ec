package report

import (
	"cmp"
	"fmt"
	"html/template"
	"maps"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

const (
	mapProjects   = 20
	mapTitleLimit = 60
	chartHeight   = 4 // rem
	historyHeight = 1.8
)

type htmlChart struct {
	Name     string
	Headline template.HTML
	Weeks    []htmlWeek
}

type htmlWeek struct{ Day, Label, Note, Height string }

type htmlRung struct {
	Name         string
	Count, Width int
}

type htmlMap struct {
	Projects []string
	Rows     []htmlRow
	Note     string // says that there are more projects
}

type htmlRow struct {
	Title  string
	Counts []int
}

func (p page) charts() []htmlChart {
	var charts []htmlChart
	for _, s := range p.charted() {
		chart := htmlChart{Name: s.name, Headline: rendered(p.trendSentence(s))}
		for _, week := range s.weeks {
			chart.Weeks = append(chart.Weeks, p.htmlWeek(week, highestShare(s.weeks)))
		}
		charts = append(charts, chart)
	}
	return charts
}

func (p page) htmlWeek(week group.Week, highest float64) htmlWeek {
	bar := htmlWeek{
		Day:    p.Language.Day(week.Monday, week.Monday), // never with its year
		Label:  "·",
		Note:   p.t("no-data"),
		Height: fmt.Sprintf("%.2f", chartHeight*week.Share()/highest),
	}
	if hasData(week) {
		bar.Label = fmt.Sprintf("%d%%", percent(week.Share()))
		bar.Note = fmt.Sprintf("%s (%d/%d)", bar.Label, week.Repeats, week.Total)
	}
	return bar
}

// history counts a group's occurrences in each of the chart's weeks. It is nil if they are all older.
func (p page) history(g *group.Group) (bars []htmlWeek, caption string) {
	weeks := p.Recurrence.Lessons
	counts := make([]int, len(weeks))
	for i, week := range weeks {
		_, counts[i] = splitAt(g, week.Monday, record.AddDays(week.Monday, 6))
	}
	if len(counts) == 0 || slices.Max(counts) == 0 {
		return nil, ""
	}
	for i, week := range weeks {
		height := historyHeight * float64(counts[i]) / float64(max(slices.Max(counts), 2))
		note := fmt.Sprintf("%s: %d", p.day(week.Monday), counts[i])
		bars = append(bars, htmlWeek{Note: note, Height: fmt.Sprintf("%.2f", height)})
	}
	return bars, p.t("page.history", p.day(weeks[0].Monday), p.day(p.Today))
}

// ladder counts the repeated mistakes on each rung, the highest first.
func (p page) ladder() []htmlRung {
	counts := make([]int, record.Rungs)
	for _, g := range p.Groups {
		if g.Repeated() {
			counts[g.Rung]++
		}
	}
	widest := max(1, slices.Max(counts))
	var rungs []htmlRung
	for rung, count := range slices.Backward(counts) {
		rungs = append(rungs, htmlRung{Name: record.Rung(rung).String(), Count: count, Width: 100 * count / widest})
	}
	return rungs
}

// projectMap crosses the top candidates with the projects that they hit most.
func (p page) projectMap() (m htmlMap) {
	projects := mostHit(p.queue())
	if len(projects) > mapProjects {
		m.Note, projects = p.t("map.cut", mapProjects, len(projects)), projects[:mapProjects]
	}
	for _, name := range projects {
		m.Projects = append(m.Projects, text.Line(name))
	}
	for i, g := range p.queue() {
		title := text.Line(strings.ReplaceAll(group.Title(p.Language, g), "`", ""))
		row := htmlRow{Title: fmt.Sprintf("%d. %s", i+1, text.Cut(title, mapTitleLimit))}
		for _, name := range projects {
			row.Counts = append(row.Counts, g.TimesIn(name))
		}
		m.Rows = append(m.Rows, row)
	}
	return m
}

func mostHit(groups []*group.Group) []string {
	hits := map[string]int{}
	for _, g := range groups {
		for _, o := range g.Occurrences {
			hits[o.Record.Project]++
		}
	}
	return slices.SortedFunc(maps.Keys(hits), func(a, b string) int {
		return cmp.Or(cmp.Compare(hits[b], hits[a]), cmp.Compare(a, b))
	})
}
