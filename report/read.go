package report

import (
	"fmt"
	"slices"
	"strings"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// read says what the run looked at, what it left out, and what it could not use.
func (p page) read() section {
	const placesShown = 6
	var places []string
	for _, place := range p.Places {
		places = append(places, code(p.tilde(place)))
	}
	files := p.t("read.files", p.Read.LessonFiles, p.Read.Sessions, len(p.Commands), some(places, placesShown))
	items := append([]string{files}, p.leftOut()...)
	if unread := Unread(p.Snapshot); unread != "" {
		items = slices.Insert(items, 1, unread)
	}
	return section{p.t("read"), bullets(items) + indent(p.capped(p.warnings(), 3*listShown))}
}

func (p page) leftOut() []string {
	var items []string
	work := count(p.Records, func(r *record.Record) bool { return r.Class == record.Work })
	noise := count(p.Records, func(r *record.Record) bool { return r.Class == record.Noise })
	if work+noise > 0 {
		items = append(items, p.t("read.errors", work, noise))
	}
	for _, note := range []struct {
		key    string
		count  int
		detail string
	}{
		{key: "read.stopped", count: count(p.Commands, wasStopped)},
		{key: "read.copies", count: p.Read.Copies},
		{key: "read.gone", count: p.Read.Gone},
		{key: "read.outside", count: p.Read.Outside, detail: code(p.flagsForOutside())},
		{key: "read.foreign", count: p.Read.Foreign},
		{key: "read.ignored", count: count(p.Groups, func(g *group.Group) bool { return g.Ignored })},
		{key: "read.warnings", count: len(p.Warnings)},
	} {
		if note.count > 0 {
			items = append(items, p.t(note.key, note.count, note.detail))
		}
	}
	return items
}

func wasStopped(c record.Command) bool {
	return c.Outcome == record.Refused || c.Outcome == record.Denied || c.Outcome == record.Cancelled
}

func count[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}

// flagsForOutside would make a run read the sessions that fell outside its roots.
func (p page) flagsForOutside() string {
	var flags []string
	for _, folder := range p.Read.OutsideFolders {
		flags = append(flags, "--sessoes "+p.tilde(folder))
	}
	return strings.Join(flags, " ")
}

func (p page) warnings() []string {
	var lines []string
	for _, w := range p.Warnings {
		place := p.tilde(w.File)
		if w.Line > 0 {
			place += fmt.Sprintf(":%d", w.Line)
		}
		lines = append(lines, code(place)+" "+escape(w.Message))
	}
	return lines
}
