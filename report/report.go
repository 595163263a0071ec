// Package report turns a snapshot into Markdown, HTML, JSON and lines for a
// terminal. It decides nothing, writes no file and changes no snapshot, so the
// same snapshot always gives the same bytes.
package report

import (
	"slices"
	"strings"

	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/read/lessons"
)

// Mark is the first line of the report of one scope.
func Mark(scope string) string { return lessons.ReportMark + "relatorio " + scope + " -->\n" }

// Markdown returns the weekly report: the long one, or the queue if the run asked for it.
// Its links start from dir.
func Markdown(s *snapshot.Snapshot, dir string) []byte {
	p := page{Snapshot: s, dir: dir}
	head := p.head("title")
	if len(s.Records) == 0 {
		return document(head, p.guards(), p.read())
	}
	if !s.Long {
		return document(head, p.brief()...)
	}
	opening := []section{p.recurrence(), p.recent(), p.candidates()}
	return document(head, slices.Concat(opening, p.afterCandidates())...)
}

// Ladder returns only the ranking.
func Ladder(s *snapshot.Snapshot, dir string) []byte {
	p := page{Snapshot: s, dir: dir}
	return document(p.head("title.degrau"), p.candidates(), p.moved())
}

// Nothing says where a run looked, and shows a row to start with.
func Nothing(s *snapshot.Snapshot) string {
	var places []string
	for _, place := range s.Places {
		places = append(places, code(place))
	}
	const header = "| data | o que quebrou | menor correção | prompt/infra |\n|---|---|---|---|\n"
	row := "| " + s.Today + " | " + s.Language.T("nothing.row") + " | infra |"
	return paragraphs(
		s.Language.T("nothing"), bullets(places),
		s.Language.T("nothing.sample"), fence("markdown", header+row),
	)
}

// page writes about one snapshot. dir is the folder that links start from.
type page struct {
	*snapshot.Snapshot
	dir string
}

func (p page) t(key string, args ...any) string { return p.Language.T(key, args...) }

func (p page) day(date string) string { return p.Language.Day(date, p.Today) }

func (p page) head(titleKey string) string {
	return Mark(p.Scope) + paragraphs("# "+p.t(titleKey, p.Today), p.totals())
}

func (p page) afterCandidates() []section {
	return []section{p.resting(), p.byClient(), p.moved(), p.proposals(), p.guards(), p.settled(), p.read()}
}

var kindsCounted = []record.Kind{record.Standing, record.Lesson, record.Correction, record.Error, record.Deviation}

func (p page) totals() string {
	if len(p.Records) == 0 {
		return Nothing(p.Snapshot)
	}
	counts := map[record.Kind]int{}
	for _, r := range p.Records {
		counts[r.Kind]++
	}
	var kinds []string
	for _, kind := range kindsCounted {
		if counts[kind] > 0 {
			kinds = append(kinds, p.t("count."+string(kind), counts[kind]))
		}
	}
	repeated, across := p.Repeated()
	return p.t("totals", len(p.Records), len(p.Folders), strings.Join(kinds, ", "), repeated, across)
}
