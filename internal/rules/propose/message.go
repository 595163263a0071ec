package propose

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/wording"
)

// A reminder has to be short enough to be read whole.
const (
	fixLimit     = 240
	problemLimit = 120
	causeLimit   = 90
)

// reminder leads with the fix, and ends with where the group met the mistake.
func (p Proposer) reminder(g *group.Group, fix string) string {
	return p.Language.T("message.reminder", sentence(fix, fixLimit), p.placeOf(cmp.Or(g.BestFix(), g.Typical)))
}

// hasFix is also true of a lesson in one piece, such as a list item, whose advice is somewhere in it.
func hasFix(lesson *record.Record) bool {
	return lesson.Fix == lesson.Problem || group.FixIn(lesson) != ""
}

// lessonReminder is a lesson's own fix, and then what it was a fix for.
func (p Proposer) lessonReminder(lesson *record.Record) string {
	fix := sentence(cmp.Or(group.FixIn(lesson), lesson.Fix), fixLimit)
	if lesson.Fix == lesson.Problem {
		return p.Language.T("message.reminder", fix, p.placeOf(lesson))
	}
	return p.Language.T("message.lesson", fix, p.placeOf(lesson), sentence(lesson.Problem, problemLimit))
}

func (p Proposer) retryReminder(failure *record.Record) string {
	failed, worked := text.Changed(failure.Culprit, failure.Retry, changeLimit)
	cause := text.Cut(failure.Problem, causeLimit)
	return p.Language.T("message.retry", worked, failed, cause, p.placeOf(failure))
}

// fixOnRecord tells the agent what worked after a group's failures, or what a lesson says. It may be "".
func (p Proposer) fixOnRecord(g *group.Group) string {
	if retried := g.Retried(); retried != nil {
		return p.retryReminder(retried)
	}
	if lesson, _ := g.OwnFix(); lesson != nil {
		return p.lessonReminder(lesson)
	}
	return ""
}

func (p Proposer) noFixOnRecord(g *group.Group, f form) string {
	failures := g.Of(record.Error)
	return p.Language.T("message.failed", f, len(failures), text.Cut(failures[0].Problem, causeLimit))
}

// placeOf is a lesson's file and line. A transcript's would mean nothing to another session.
func (p Proposer) placeOf(r *record.Record) string {
	if r.Kind == record.Lesson {
		return text.Line(wording.Place(p.Folders, r))
	}
	return text.Line(r.Project)
}

// sentence shortens some text, and ends it with a full stop unless it has an ending.
func sentence(s string, limit int) string {
	s = wording.Shorten(text.Line(s), limit)
	if last, _ := utf8.DecodeLastRuneInString(s); strings.ContainsRune(".!?…", last) {
		return s
	}
	return s + "."
}
