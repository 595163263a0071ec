package propose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/rules"
)

const (
	minPhraseWords, maxPhraseWords = 2, 4
	minPhraseLength                = 8
	maxPhrases                     = 6 // from one lesson
)

// fromQuotedPhrases reminds before a call that has the very words which a repeat's
// lesson blames, as a prompt or a script may. Words that a fix asks for are no fault.
func fromQuotedPhrases(p Proposer, g *group.Group) []draft {
	if g.Count < 2 {
		return nil
	}
	lessons := g.Of(record.Lesson)
	lessons = lessons[:min(len(lessons), enoughLessons)]
	var drafts []draft
	for _, lesson := range lessons {
		if group.FixIn(lesson) == "" || len(drafts) == maxTermReminders {
			continue
		}
		phrases := slices.DeleteFunc(phrasesIn(lesson.Problem), func(phrase string) bool {
			t := term{name: phrase}
			advises := func(r *record.Record) bool { return mentions(r.Fix, t) }
			return slices.ContainsFunc(lessons, advises) || p.lessonsElsewhere(t, g) > 0
		})
		if len(phrases) > 0 {
			drafts = append(drafts, p.phraseDraft(phrases[:min(len(phrases), maxPhrases)], lesson))
		}
	}
	return drafts
}

// phrasesIn returns the short quotations of plain words that are neither error messages nor everyday speech.
func phrasesIn(prose string) []string {
	if !strings.ContainsAny(prose, "\"“«") {
		return nil
	}
	errors := quotedErrors(prose)
	isOther := func(r rune) bool { return r != ' ' && !unicode.IsLetter(r) }
	var found []string
	for _, quoted := range quotation.FindAllStringSubmatch(prose, -1) {
		phrase := strings.TrimSpace(quoted[1] + quoted[2] + quoted[3]) // not a code span
		words := len(strings.Fields(phrase))
		isShort := words >= minPhraseWords && words <= maxPhraseWords && len(phrase) >= minPhraseLength
		isPlain := !strings.ContainsFunc(phrase, isOther) && !slices.ContainsFunc(text.Words(phrase), everydayWords.Has)
		if isShort && isPlain && !slices.Contains(errors, phrase) {
			found = append(found, phrase)
		}
	}
	return found
}

func (p Proposer) phraseDraft(phrases []string, lesson *record.Record) draft {
	// Both usual cases are spelt out: (?i) with an accent would hide the keywords from the hook.
	var forms []string
	for _, phrase := range phrases {
		first, size := utf8.DecodeRuneInString(phrase)
		forms = append(forms, phrase, string(unicode.SimpleFold(first))+phrase[size:])
	}
	rule := rules.Rule{
		Content:  `(?:^|\W)(?:` + strings.Join(forms, "|") + `)(?:\W|$)`,
		Action:   rules.Remind,
		Message:  p.lessonReminder(lesson),
		Examples: rules.Examples{Match: phrases},
	}
	rule.ID = idFor(phrases[0], rule)
	return draft{Rule: rule}
}
