package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

// trendInBrief is a sentence for each kind of source that has recent weeks, and a line of bars.
func (p page) trendInBrief() section {
	var rows []string
	for _, s := range p.charted() {
		rows = append(rows, fmt.Sprintf("%-9s%s", s.name, sparkline(s.weeks)))
	}
	if len(rows) == 0 {
		return section{p.t("recurrence"), p.trendSentences()}
	}
	weeks := p.Recurrence.Lessons
	rows = append(rows, fmt.Sprintf("%-9s%s → %s", "", p.day(weeks[0].Monday), p.day(weeks[len(weeks)-1].Monday)))
	return section{p.t("recurrence"), paragraphs(p.trendSentences(), fence("text", strings.Join(rows, "\n")))}
}

func (p page) trendSentences() string {
	var sentences []string
	for _, s := range p.charted() {
		sentences = append(sentences, p.trendSentence(s))
	}
	return paragraphs(append(sentences, p.trendNotes())...)
}

// trendSentence is about the latest complete week with data. It is "" if there is none.
func (p page) trendSentence(s series) string {
	complete := s.weeks[:len(s.weeks)-1]
	for _, week := range slices.Backward(complete) {
		if hasData(week) {
			latest := p.t("headline", s.name, percent(week.Share()), p.day(week.Monday), week.Repeats, week.Total)
			return latest + " " + p.trend(complete)
		}
	}
	return ""
}

// trendNotes gives the overall figure if no week has one, and says what was left out.
func (p page) trendNotes() string {
	if slices.ContainsFunc(p.charted(), func(s series) bool { return p.trendSentence(s) != "" }) {
		return p.ignoredNote()
	}
	r := p.Recurrence
	return paragraphs(p.t("overall", percent(r.Overall()), r.InRepeated, r.Occurrences), p.ignoredNote())
}

// sparkline scales the weeks to the highest. An empty one is a dot.
func sparkline(weeks []group.Week) string {
	bars, highest := []rune("▁▂▃▄▅▆▇█"), highestShare(weeks)
	var line strings.Builder
	for _, week := range weeks {
		bar := bars[int(math.Round(float64(len(bars)-1)*week.Share()/highest))]
		if !hasData(week) {
			bar = '·'
		}
		line.WriteString(strings.Repeat(string(bar), 2))
	}
	return line.String()
}

// highestShare is the top of a chart's scale. It is at least a tenth, so that tiny shares stay small.
func highestShare(weeks []group.Week) float64 {
	highest := 0.1
	for _, week := range weeks {
		highest = max(highest, week.Share())
	}
	return highest
}

// rulesThisWeek says what the active rules did in the last seven days, and what got past them.
func (p page) rulesThisWeek() section {
	const shown = 3
	if len(p.Guards) == 0 {
		return section{}
	}
	if !slices.ContainsFunc(p.Guards, func(g snapshot.Guard) bool { return g.Installed }) {
		return section{p.t("week.rules"), cmp.Or(p.skipping(), p.t("week.uninstalled"))}
	}
	fired := those(p.Guards, func(g snapshot.Guard) bool { return g.ThisWeek > 0 && !g.Rule.AtStart })
	slices.SortStableFunc(fired, func(a, b snapshot.Guard) int { return b.ThisWeek - a.ThisWeek })
	var busiest []string
	blocks, reminders := 0, 0
	for _, guard := range fired {
		busiest = append(busiest, fmt.Sprintf("%s %d×", code(guard.Rule.ID), guard.ThisWeek))
		if snapshot.MechanismOf(guard.Rule) == snapshot.Blocking {
			blocks += guard.ThisWeek
		} else {
			reminders += guard.ThisWeek
		}
	}
	summary := p.t("week.quiet", len(p.Guards))
	if len(fired) > 0 {
		summary = p.t("week.fired", blocks, reminders, some(busiest, shown))
	}
	leaked, gaps := p.leaksThisWeek(), paragraphs(p.skipping(), p.unprotected(p.Guards...))
	if len(leaked) == 0 {
		summary += " " + p.t("week.tight")
	}
	return section{p.t("week.rules"), paragraphs(summary, p.capped(leaked, shown), gaps)}
}

func (p page) leaksThisWeek() (items []string) {
	from := record.AddDays(p.Today, -7)
	told := map[*record.Record]bool{}
	for _, guard := range p.Guards {
		if leak := guard.LatestLeak(); leak != nil && leak.Date >= from && !told[leak] {
			told[leak] = true
			times := count(guard.Leaks, func(o group.Occurrence) bool { return o.Record.Date >= from })
			line := p.t("week.leak", code(guard.Rule.ID), p.evidence(leak), times)
			items = append(items, line+indent(bullets([]string{p.leakLine(guard)})))
		}
	}
	return items
}
