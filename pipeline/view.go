package pipeline

import (
	"slices"

	"jardim/internal/config"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/pipeline/internal/history"
)

// covers reports whether a stored source belongs in the run's report.
func (r *run) covers(src *record.Source) bool {
	return r.layout.Covers(src) && !r.isLater(record.Day(src.Start))
}

// isLater is true of a day after the one given with --data. A report for today leaves nothing out, since a later date
// there is a typo or a wrong clock.
func (r *run) isLater(day string) bool {
	return day > r.frame.Today && !isToday(r.frame.Today)
}

func (r *run) withoutLater(evidence snapshot.Evidence) snapshot.Evidence {
	evidence.Records = without(evidence.Records, func(each *record.Record) bool {
		return r.isLater(each.Date)
	})
	surelyPast := record.ParseDay(r.frame.Today).AddDate(0, 0, -1).Unix() // formatting every date would be slow
	isLater := func(c record.Command) bool { return c.Time > surelyPast && r.isLater(record.Day(c.Time)) }
	if slices.ContainsFunc(evidence.Commands, isLater) { // the copy is large
		evidence.Commands = without(evidence.Commands, isLater)
	}
	evidence.ToolCalls = without(evidence.ToolCalls, isLater)
	evidence.Messages = without(evidence.Messages, func(m record.Message) bool {
		return m.Time > surelyPast && r.isLater(record.Day(m.Time))
	})
	return evidence
}

// warnOfMoves warns of stored evidence that earlier runs showed, and that a moved folder now hides.
func (r *run) warnOfMoves() {
	last, _ := r.garden.lastRun() // this run writes it anew
	survey := history.MoveCheck{
		Before:     last.Visited.With(history.Places{Roots: last.Roots, Sessions: last.Sessions}),
		Now:        history.Places{Roots: r.scope.Roots, Sessions: r.scope.Sessions},
		Known:      r.garden.Settings.Moved,
		ConfigFile: r.garden.Dirs.InConfig(config.File),
	}
	if !r.scope.NoSessions && len(r.scope.Sessions) == 0 {
		survey.Now.Agents = r.garden.Dirs.Transcripts()
	}
	r.visited = survey.Before.With(survey.Now)
	if !r.scope.NoSessions {
		r.warn(survey.Warnings(slices.DeleteFunc(slices.Clone(r.history.Sources), r.layout.Covers))...)
	}
}
