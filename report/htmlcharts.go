package report

import (
	"cmp"
	"fmt"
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
	chartHeight   = 4.9 // rem
)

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

func (p page) charts() []htmlChart {
	var charts []htmlChart
	for _, s := range p.charted() {
		chart := htmlChart{Name: s.name}
		for _, week := range s.weeks {
			chart.Weeks = append(chart.Weeks, p.htmlWeek(week))
		}
		charts = append(charts, chart)
	}
	return charts
}

func (p page) htmlWeek(week group.Week) htmlWeek {
	bar := htmlWeek{
		Day:    p.Language.Day(week.Monday, week.Monday), // never with its year
		Label:  "·",
		Note:   p.t("no-data"),
		Height: fmt.Sprintf("%.2f", chartHeight*week.Share()),
	}
	if hasData(week) {
		bar.Label = fmt.Sprintf("%d%%", percent(week.Share()))
		bar.Note = fmt.Sprintf("%s (%d/%d)", bar.Label, week.Repeats, week.Total)
	}
	return bar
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
func (p page) projectMap() (columns []string, rows []htmlRow) {
	projects := mostHit(p.top())
	for _, name := range projects {
		columns = append(columns, text.Line(name))
	}
	for i, g := range p.top() {
		title := text.Line(strings.ReplaceAll(Title(p.Snapshot, g), "`", ""))
		row := htmlRow{Title: fmt.Sprintf("%d. %s", i+1, text.Cut(title, mapTitleLimit))}
		for _, name := range projects {
			row.Counts = append(row.Counts, g.TimesIn(name))
		}
		rows = append(rows, row)
	}
	return columns, rows
}

func mostHit(groups []*group.Group) []string {
	hits := map[string]int{}
	for _, g := range groups {
		for _, o := range g.Occurrences {
			hits[o.Record.Project]++
		}
	}
	projects := slices.SortedFunc(maps.Keys(hits), func(a, b string) int {
		return cmp.Or(cmp.Compare(hits[b], hits[a]), cmp.Compare(a, b))
	})
	return projects[:min(len(projects), mapProjects)]
}
