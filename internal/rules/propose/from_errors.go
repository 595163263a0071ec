package propose

import (
	"regexp"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
)

const maxErrorReminders = 4 // from one group

// fromSolvedErrors drafts reminders that follow a known error and say what fixed it.
func fromSolvedErrors(p Proposer, g *group.Group) []draft {
	var bestFix *record.Record
	if len(g.Of(record.Error)) > 0 {
		bestFix, _ = g.OwnFix()
	}
	var drafts []draft
	for _, r := range slices.Backward(g.Records) {
		if len(drafts) >= maxErrorReminders {
			break
		}
		switch r.Kind {
		case record.Lesson:
			drafts = append(drafts, p.afterQuotedError(g, r)...)
		case record.Error:
			drafts = append(drafts, p.afterFailure(g, r, bestFix)...)
		}
	}
	return drafts
}

// afterQuotedError drafts a reminder for the first distinctive error that a lesson quotes. Later quotes are seldom the
// cause.
func (p Proposer) afterQuotedError(g *group.Group, lesson *record.Record) []draft {
	if !hasFix(lesson) {
		return nil
	}
	for _, quoted := range quotedErrors(lesson.Problem) {
		stable, program := stablePart(quoted), ""
		if !stable.isDistinctive() {
			program = programOf(lesson)
		}
		unnamed := stablePart(quotedValue.ReplaceAllString(quoted, ""))
		switch {
		case unnamed.isDistinctive(), program != "" && len(stable.words) >= 2:
			return []draft{stable.draft(program, p.lessonAdvice(g, lesson, quoted))}
		case stable.isDistinctive(): // distinctive only by a name from its project, as in KeyError: 'total'
			return []draft{stable.draft("", p.ownAdvice(g, lesson))}
		}
	}
	return nil
}

var quotedValue = regexp.MustCompile(`'[^' ]+'`)

// programOf returns the program that a lesson blames, unless it is a general one such as a shell.
func programOf(lesson *record.Record) string {
	for _, quoted := range quotedCommands(lesson.Problem) {
		if program := shell.Base(quoted.argv[0]); !shell.IsKnownProgram(program) {
			return program
		}
	}
	return ""
}

// afterFailure drafts a reminder for a stored failure. Its advice is the retry that worked, or else the group's lesson.
func (p Proposer) afterFailure(g *group.Group, failure, lesson *record.Record) []draft {
	isMistake := failure.Class != record.Work && failure.Class != record.Noise
	if !isMistake || failure.Retry == "" && lesson == nil {
		return nil
	}
	stable := stablePart(failure.Problem)
	if !stable.isDistinctive() {
		return nil
	}
	stable.example = failure.Problem // the whole output, so that isCovered can try other rules on it
	if argv := argvOf(failure.Culprit); failure.Retry != "" && len(argv) > 0 {
		if said := p.retryAdvice(g, failure); !said.isEmpty() {
			return []draft{stable.draft(shell.Base(argv[0]), said)}
		}
	}
	if lesson != nil {
		return []draft{stable.draft("", p.lessonAdvice(g, lesson, ""))}
	}
	return nil
}

// quotation finds code spans and the text between any kind of quotes.
var quotation = regexp.MustCompile("\"([^\"]+)\"|“([^”]+)”|«([^»]+)»|`([^`]+)`")

// thrownError finds an exception with its message, as far as the writer's own punctuation.
var thrownError = regexp.MustCompile(`\b\w*(?:Error|Exception|error|fatal|panic): [ -'*-+\--:<-~]+`)

// quotedErrors returns the error messages that some prose repeats.
func quotedErrors(prose string) []string {
	var found []string
	var quotations [][]int
	if strings.ContainsAny(prose, "\"“«`") {
		quotations = quotation.FindAllStringIndex(prose, -1)
	}
	for _, at := range quotations {
		quoted := strings.Trim(prose[at[0]:at[1]], "“”«»")
		if quoted[0] == '"' || quoted[0] == '`' {
			quoted = quoted[1 : len(quoted)-1]
		}
		if readsAsError(quoted, prose[:at[0]], prose[at[0]] == '`') {
			found = append(found, quoted)
		}
	}
	rest := prose
	if len(quotations) > 0 {
		rest = quotation.ReplaceAllString(prose, "; ")
	}
	if text.ContainsAny(rest, "rror: ", "Exception: ", "fatal: ", "panic: ") {
		for _, thrown := range thrownError.FindAllString(rest, -1) {
			found = append(found, untilOwnWords(thrown))
		}
		rest = thrownError.ReplaceAllString(rest, "; ")
	}
	for word := range strings.FieldsSeq(rest) {
		if isErrorCode(word) {
			found = append(found, strings.Trim(word, "():,."))
		}
	}
	return found
}

// untilOwnWords keeps the start of a message that has no closing quote, since the writer's own words follow it.
func untilOwnWords(thrown string) string {
	const trusted = 5 // words, with the exception's name
	fields := strings.Fields(thrown)
	return strings.Join(fields[:min(len(fields), trusted)], " ")
}

func readsAsError(quoted, before string, isSpan bool) bool {
	const reach = 3
	words := text.Words(quoted)
	if slices.ContainsFunc(strings.Fields(quoted), isErrorCode) || isCodeOfWords(quoted) {
		return true
	}
	if len(words) < 2 || strings.HasPrefix(quoted, "a ") || readsAsCode(quoted) {
		return false
	}
	// Between quotes, people also repeat what a person or a page said.
	isOutput := isSpan || strings.Contains(quoted, ": ")
	tells := func(word string) bool { return failureWords.Has(word) || isOutput && refusalWords.Has(word) }
	if slices.ContainsFunc(words, tells) && quoted != strings.ToUpper(quoted) || opensLikeError(quoted) {
		return true
	}
	lead := text.Words(before)
	near := lead[max(0, len(lead)-reach):]
	const longPhrase = 3 // words; a shorter one is as likely a line of progress
	isNoWord := func(word string) bool { return len(word) == 1 || digits.MatchString(word) }
	isPhrase := text.IsASCII(quoted) && len(slices.DeleteFunc(words, isNoWord)) >= longPhrase
	return isPhrase && slices.ContainsFunc(near, reportWords.Has)
}

// isCodeOfWords is true of a code such as payment-method-not-allowed.
func isCodeOfWords(quoted string) bool {
	const fewestWords = 3
	words := text.Words(quoted)
	isJoined := strings.Join(words, "-") == quoted || strings.EqualFold(strings.Join(words, "_"), quoted)
	return isJoined && len(words) >= fewestWords && slices.ContainsFunc(words, isComplaint)
}

func opensLikeError(quoted string) bool {
	return text.HasAnyPrefix(text.Fold(quoted), "erro", "falh", "out of ") || strings.HasPrefix(quoted, "No ") ||
		strings.Contains(text.Key(quoted), "can t ")
}

// readsAsCode reports whether a quote is a command, a call or a file name, and so not an error message.
func readsAsCode(quoted string) bool {
	if !strings.Contains(quoted, " ") {
		return strings.ContainsAny(quoted, "./(=-")
	}
	first := strings.Fields(quoted)[0]
	isCommand := shell.IsKnownProgram(first) || isFileName(first) || isOption(first) || first[0] == '"'
	isExpression := text.HasAnyPrefix(quoted, "new ", "as ") ||
		strings.HasSuffix(quoted, ">") && !strings.Contains(quoted, " <")
	return isCommand || isExpression || text.ContainsAny(quoted, "==", " = ", " | ", " && ", " + ", "{", `("`, "('")
}
