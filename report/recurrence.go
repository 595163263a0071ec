package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"jardim/internal/model/group"
)

const (
	enoughForATrend = 20
	trendWeeks      = 4
	barWidth        = 10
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

func (p page) headline(s series) string {
	complete := s.weeks[:len(s.weeks)-1]
	last := complete[len(complete)-1]
	if hasData(last) {
		return p.t("headline", s.name, percent(last.Share()), p.day(last.Monday), last.Repeats, last.Total) + " " + p.trend(complete)
	}
	line := p.t("headline.empty", s.name, p.day(last.Monday))
	for _, week := range slices.Backward(complete) {
		if hasData(week) {
			return line + " " + p.t("headline.last", p.day(week.Monday), percent(week.Share()), week.Repeats, week.Total)
		}
	}
	return line
}

// trend compares the last four weeks with the four before, and claims a
// direction only beyond what chance would give nine times in ten.
func (p page) trend(weeks []group.Week) string {
	var now, before group.Week
	for i, week := range weeks[len(weeks)-2*trendWeeks:] {
		half := &before
		if i >= trendWeeks {
			half = &now
		}
		half.Total, half.Repeats = half.Total+week.Total, half.Repeats+week.Repeats
	}
	if now.Total < enoughForATrend || before.Total < enoughForATrend {
		return p.t("trend.few")
	}
	pooled := float64(now.Repeats+before.Repeats) / float64(now.Total+before.Total)
	margin := 1.645 * math.Sqrt(pooled*(1-pooled)*(1/float64(now.Total)+1/float64(before.Total)))
	key := "trend.flat"
	if change := now.Share() - before.Share(); change > margin {
		key = "trend.up"
	} else if change < -margin {
		key = "trend.down"
	}
	return p.t(key, percent(now.Share()), percent(before.Share()))
}

func (p page) headlines() string {
	var lines []string
	for _, s := range p.series() {
		lines = append(lines, p.headline(s))
	}
	r := p.Recurrence
	return paragraphs(append(lines, p.t("overall", percent(r.Overall()), r.InRepeated, r.Occurrences))...)
}

func (p page) recurrence() section {
	all := slices.DeleteFunc(p.series(), func(s series) bool { return !slices.ContainsFunc(s.weeks, hasData) })
	if len(all) == 0 {
		return section{p.t("recurrence"), p.headlines()}
	}
	rows := []string{fmt.Sprintf("%-13s", p.t("week"))}
	for _, week := range all[0].weeks {
		rows = append(rows, fmt.Sprintf("%-13s", p.day(week.Monday)))
	}
	for _, s := range all {
		rows[0] += fmt.Sprintf("%-27s", s.name)
		for i, week := range s.weeks {
			cell := p.t("no-data")
			if filled := int(math.Round(barWidth * week.Share())); hasData(week) {
				cell = fmt.Sprintf("%s%s %3d%% %d/%d", strings.Repeat("█", filled), strings.Repeat("░", barWidth-filled), percent(week.Share()), week.Repeats, week.Total)
			}
			rows[i+1] += fmt.Sprintf("%-27s", cell)
		}
	}
	for i := range rows {
		rows[i] = strings.TrimRight(rows[i], " ")
	}
	rows[len(rows)-1] += " " + p.t("in-progress")
	return section{p.t("recurrence"), paragraphs(p.headlines(), fence("text", strings.Join(rows, "\n")))}
}
