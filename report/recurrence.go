package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"jardim/internal/model/group"
)

// series is the weeks of one kind of source; the last is still in progress.
type series struct {
	name  string
	weeks []group.Week
}

func percent(share float64) int { return int(math.Round(100 * share)) }

func hasData(w group.Week) bool { return w.Total > 0 }

func (p page) series() []series {
	var all []series
	if weeks := p.Recurrence.Lessons; p.Read.LessonFiles > 0 || slices.ContainsFunc(weeks, hasData) {
		all = append(all, series{p.t("lessons"), weeks})
	}
	if p.Read.Sessions > 0 {
		all = append(all, series{p.t("sessions"), p.Recurrence.Sessions})
	}
	return all
}

// charted returns the series that have something to draw.
func (p page) charted() []series {
	return slices.DeleteFunc(p.series(), func(s series) bool { return !slices.ContainsFunc(s.weeks, hasData) })
}

func (p page) recurrence() section {
	all := p.charted()
	if len(all) == 0 {
		return section{p.t("recurrence"), p.headlines()}
	}
	return section{p.t("recurrence"), paragraphs(p.headlines(), fence("text", p.chart(all)))}
}

func (p page) headlines() string {
	var lines []string
	for _, s := range p.series() {
		lines = append(lines, p.headline(s))
	}
	r := p.Recurrence
	lines = append(lines, p.t("overall", percent(r.Overall()), r.InRepeated, r.Occurrences), p.ignoredNote())
	return paragraphs(lines...)
}

// ignoredNote says that ignored groups are left out, so that ignoring one does not look like progress.
func (p page) ignoredNote() string {
	ignored := count(p.Groups, func(g *group.Group) bool { return g.Ignored })
	if ignored == 0 {
		return ""
	}
	return p.t("left-out", ignored)
}

func (p page) headline(s series) string {
	complete := s.weeks[:len(s.weeks)-1]
	last := complete[len(complete)-1]
	if hasData(last) {
		return p.trendSentence(s)
	}
	line := p.t("headline.empty", s.name, p.day(last.Monday))
	for _, week := range slices.Backward(complete) {
		if hasData(week) {
			latest := p.t("headline.last", p.day(week.Monday), percent(week.Share()), week.Repeats, week.Total)
			return line + " " + latest
		}
	}
	return line
}

var trendKeys = map[group.Direction]string{
	group.TooFew:  "trend.few",
	group.Flat:    "trend.flat",
	group.Rising:  "trend.up",
	group.Falling: "trend.down",
}

func (p page) trend(weeks []group.Week) string {
	trend := group.TrendOf(weeks)
	return p.t(trendKeys[trend.Direction], percent(trend.Now.Share()), percent(trend.Before.Share()))
}

// The widths of the text chart, in characters.
const (
	dayWidth    = 13
	seriesWidth = 27
	barWidth    = 10
)

// chart has a row for each week and a column for each series.
func (p page) chart(all []series) string {
	row := func(label string, cell func(series) string) string {
		line := fmt.Sprintf("%-*s", dayWidth, label)
		for _, s := range all {
			line += fmt.Sprintf("%-*s", seriesWidth, cell(s))
		}
		return strings.TrimRight(line, " ")
	}
	rows := []string{row(p.t("week"), func(s series) string { return s.name })}
	for i, week := range all[0].weeks {
		rows = append(rows, row(p.day(week.Monday), func(s series) string { return p.bar(s.weeks[i]) }))
	}
	return strings.Join(rows, "\n") + " " + p.t("in-progress")
}

func (p page) bar(week group.Week) string {
	if !hasData(week) {
		return p.t("no-data")
	}
	filled := int(math.Round(barWidth * week.Share()))
	bar := strings.Repeat("█", filled) + strings.Repeat("░", barWidth-filled)
	return fmt.Sprintf("%s %3d%% %d/%d", bar, percent(week.Share()), week.Repeats, week.Total)
}
