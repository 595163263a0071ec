package propose

import (
	"slices"
	"strings"
	"unicode/utf8"

	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
)

// leadingFixLimit is the longest own fix that goes before the catalogue's advice. Longer ones are mostly about their
// project.
const leadingFixLimit = 120

func (p Proposer) trapAdvice(g *group.Group) string {
	return strings.ReplaceAll(p.Language.Pick(g.Trap.Reminder, g.Trap.ReminderEN), "{}", g.Subject)
}

// trapMessage returns the catalogue's remedy. Before it goes the user's latest fix, if that fits other projects and
// adds something.
func trapMessage(g *group.Group, remedy string) string {
	for _, lesson := range slices.Backward(g.Of(record.Lesson)) {
		// The text after the first clause mostly narrates the incident.
		fix := group.FirstClause(group.FixIn(lesson))
		// A group also holds lessons that only resemble the others, and their fixes would mislead.
		isFit := fitsOtherProjects(lesson, remedy) && knowledge.IsAbout(g.Trap, lesson.Problem)
		isShort := utf8.RuneCountInString(fix) <= leadingFixLimit
		if isFit && isShort && fitsAnyProgram(fix, remedy) && addsTo(fix, remedy) {
			return sentence(fix, fixLimit) + " " + remedy
		}
	}
	return remedy
}

// fitsAnyProgram is false if a fix has a command that is neither in the remedy nor of a well-known program. A trap's
// trigger also matches programs that the lesson never mentioned.
func fitsAnyProgram(fix, remedy string) bool {
	return !slices.ContainsFunc(typedSpan.FindAllStringSubmatch(fix, -1), func(span []string) bool {
		program, _, _ := strings.Cut(span[1], " ")
		return !strings.Contains(remedy, span[1]) && !shell.IsKnownProgram(program)
	})
}

// addsTo reports whether a fix has a word, after its verb, that a remedy lacks.
func addsTo(fix, remedy string) bool {
	const shortest = 4
	words, known := text.Words(fix), text.Words(remedy)
	isNew := func(word string) bool { return len(word) >= shortest && !slices.Contains(known, word) }
	return len(words) > 0 && slices.ContainsFunc(words[1:], isNew)
}
