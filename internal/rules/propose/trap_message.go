package propose

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/wording"
)

func (p Proposer) trapAdvice(g *group.Group) string {
	return strings.ReplaceAll(p.Language.Pick(g.Trap.Reminder, g.Trap.ReminderEN), "{}", g.Subject)
}

// trapReminder leads with the user's own fix, if one of the lessons has one, and adds the catalogue's advice.
func (p Proposer) trapReminder(g *group.Group, lessons []*record.Record, advice string) string {
	lesson := closestFix(lessons, g.BestFix(), advice)
	if lesson == nil {
		return p.reminder(g, advice)
	}
	// The reminder must name the lesson that it quotes, which may not be the group's strongest.
	quoted := &group.Group{Records: []*record.Record{lesson}, Typical: lesson}
	return p.reminder(quoted, withAdvice(text.Line(lesson.Fix), advice))
}

// closestFix returns the lesson whose fix has most in common with the advice, and of those the strongest, or nil.
func closestFix(lessons []*record.Record, strongest *record.Record, advice string) *record.Record {
	const longWord = 4
	known := slices.DeleteFunc(text.Words(advice), func(word string) bool { return len(word) < longWord })
	var best *record.Record
	bestScore := -1
	for _, lesson := range lessons {
		words := text.Words(lesson.Fix)
		lacks := func(word string) bool { return !slices.Contains(words, word) }
		score := 2 * len(slices.DeleteFunc(slices.Clone(known), lacks))
		if lesson == strongest {
			score++
		}
		if saysWhatToDo(lesson) && score > bestScore {
			best, bestScore = lesson, score
		}
	}
	return best
}

// saysWhatToDo is false of a fix such as "corrigido", and of one that only repeats the problem.
func saysWhatToDo(lesson *record.Record) bool {
	const enoughWords = 3
	hasSubstance := len(text.Words(lesson.Fix)) >= enoughWords || typedSpan.MatchString(lesson.Fix)
	return hasSubstance && lesson.Fix != lesson.Problem
}

var typedSpan = regexp.MustCompile("`([^`]+)`")

// withAdvice follows a fix with the advice, or with as many of its clauses as fit, unless the fix already has
// the first thing that the advice says to type.
func withAdvice(fix, advice string) string {
	if first := typedSpan.FindStringSubmatch(advice); first != nil && strings.Contains(fix, first[1]) {
		return fix
	}
	fix = strings.TrimRight(fix, ".;") + ". "
	parts := leadingClauses(advice)
	for _, part := range slices.Backward(parts) {
		if utf8.RuneCountInString(fix+part) < fixLimit {
			return fix + part
		}
	}
	// A long fix that names nothing to type gives up its end to advice that does.
	const shortestFix = 90
	room := fixLimit - utf8.RuneCountInString(parts[0]) - len("…` .")
	if typedSpan.MatchString(parts[0]) && !typedSpan.MatchString(fix) && room >= shortestFix {
		return wording.Shorten(strings.TrimSpace(fix), room) + " " + parts[0]
	}
	return strings.TrimSpace(fix)
}

// leadingClauses returns advice up to each semicolon that is outside code, and then whole.
func leadingClauses(advice string) []string {
	var parts []string
	for at, letter := range advice {
		if letter == ';' && strings.Count(advice[:at], "`")%2 == 0 {
			parts = append(parts, advice[:at])
		}
	}
	return append(parts, advice)
}
