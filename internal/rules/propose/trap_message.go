package propose

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/wording"
)

func (p Proposer) trapAdvice(g *group.Group) string {
	return strings.ReplaceAll(p.Language.Pick(g.Trap.Reminder, g.Trap.ReminderEN), "{}", g.Subject)
}

// trapReminder leads with the user's own fix, if one of the lessons has one, and adds the catalogue's advice.
func (p Proposer) trapReminder(g *group.Group, lessons []*record.Record, advice string) string {
	lesson := closestFix(g.Trap, lessons, advice)
	if lesson == nil {
		return p.reminder(g, advice)
	}
	fix := sentence(withAdvice(text.Line(lesson.Fix), advice), fixLimit)
	message := p.Language.T("message.reminder", fix, p.placeOf(lesson))
	if usual := usualFix(g, lessons); usual != nil && usual.Fix != lesson.Fix {
		message += " " + p.Language.T("message.also", sentence(usual.Fix, secondFixLimit), p.placeOf(usual))
	}
	return message
}

const secondFixLimit = 100

// usualFix returns the group's typical lesson, if it is about the trap and short. One trap
// can bite in several ways, and the catalogue's advice may not be for the user's usual one.
func usualFix(g *group.Group, lessons []*record.Record) *record.Record {
	usual := g.Typical
	if !slices.Contains(lessons, usual) || !saysWhatToDo(usual) || utf8.RuneCountInString(usual.Fix) > secondFixLimit {
		return nil
	}
	if g.Trap.Broad || !knowledge.IsAbout(g.Trap, usual.Problem) {
		return nil
	}
	return usual
}

// closestFix returns the lesson whose fix best answers a trap, or nil. A group
// also holds lessons that only resemble the others, and their fixes would mislead.
func closestFix(trap *group.Trap, lessons []*record.Record, advice string) *record.Record {
	const wordsPerPoint, mostShared = 8, 4
	known := tellingWords(advice)
	var best *record.Record
	bestScore := math.MinInt
	for _, lesson := range lessons {
		if !saysWhatToDo(lesson) || !knowledge.IsAbout(trap, lesson.Problem+"\n"+lesson.Fix) {
			continue
		}
		isNew := func(word string) bool { return !slices.Contains(known, word) }
		shared := len(slices.DeleteFunc(tellingWords(lesson.Fix), isNew))
		// A long fix is mostly about its own project, and leaves no room for the advice.
		score := min(shared, mostShared) - len(text.Words(lesson.Fix))/wordsPerPoint
		isItsProblem := knowledge.IsAbout(trap, lesson.Problem)
		if isItsProblem {
			score += 2
		}
		if (isItsProblem || score > 0) && score >= bestScore {
			best, bestScore = lesson, score
		}
	}
	return best
}

// tellingWords are a text's longer words, each once.
func tellingWords(s string) []string {
	const shortest = 4
	words := slices.DeleteFunc(text.Words(s), func(word string) bool { return len(word) < shortest })
	slices.Sort(words)
	return slices.Compact(words)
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
