package propose

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/wording"
)

const causeLimit = 90

// fixOnRecord tells the agent what worked after these failures, or what a lesson says. It may be "".
func fixOnRecord(language say.Language, g *group.Group, f form) string {
	if retried := g.Retried(); retried != nil {
		times, cause := failuresOf(g)
		return language.T("message.retry", f, times, cause, text.Cut(retried.Retry, wording.QuoteLimit))
	}
	if lesson := g.BestFix(); lesson != nil {
		return lessonMessage(language, f, lesson)
	}
	return ""
}

func noFixOnRecord(language say.Language, g *group.Group, f form) string {
	times, cause := failuresOf(g)
	return language.T("message.failed", f, times, cause)
}

func lessonMessage(language say.Language, f form, lesson *record.Record) string {
	return language.T("message.lesson", f, wording.Shorten(lesson.Fix, wording.FixLimit))
}

func failuresOf(g *group.Group) (times int, cause string) {
	failures := g.Of(record.Error)
	return len(failures), text.Cut(failures[0].Problem, causeLimit)
}

// fixLimit keeps a reminder short enough to be read whole.
const fixLimit = 240

// reminder leads with the fix, and ends with where the group first met the mistake.
func (p Proposer) reminder(g *group.Group, fix string) string {
	return p.reminderFrom(cmp.Or(g.BestFix(), g.Typical), fix)
}

func (p Proposer) reminderFrom(r *record.Record, fix string) string {
	place := r.Project
	if r.Kind == record.Lesson {
		place = wording.Place(p.Folders, r)
	}
	return p.Language.T("message.reminder", sentence(wording.Shorten(text.Line(fix), fixLimit)), text.Line(place))
}

// sentence ends some text with a full stop, unless it has an ending.
func sentence(s string) string {
	if last, _ := utf8.DecodeLastRuneInString(s); strings.ContainsRune(".!?…", last) {
		return s
	}
	return s + "."
}
