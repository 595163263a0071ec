package propose

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/read/failure"
	"jardim/internal/read/shell"
)

// A reminder has to be short enough to be read whole.
const (
	fixLimit     = 240
	problemLimit = 120
	causeLimit   = 90
	changeLimit  = 110
	wholeCommand = 60 // a longer one is shown in outline
)

// advice is a rule's message, and the projects where it may be told. With no projects, it may be told in all.
type advice struct {
	message  string
	projects []string
}

func (a advice) isEmpty() bool { return a.message == "" }

func (a advice) on(rule protection.Rule) protection.Rule {
	rule.Message, rule.Projects = a.message, a.projects
	return rule
}

// hasFix is also true of a lesson in one piece, such as a list item, whose advice is somewhere in it.
func hasFix(lesson *record.Record) bool {
	return lesson.Fix == lesson.Problem || group.FixIn(lesson) != ""
}

// fitsOtherProjects reports whether a lesson's fix may be told in other projects. known is as for [namesDetail].
func fitsOtherProjects(lesson *record.Record, known string) bool {
	fix := group.FixIn(lesson)
	return !lesson.Confined && group.IsOrder(fix) && utf8.RuneCountInString(fix) <= fixLimit &&
		!namesDetail(fix, lesson.Project, known)
}

// fixOf is the gist of a lesson's fix, or else the fix as it is.
func fixOf(lesson *record.Record) string {
	fix := cmp.Or(group.FixIn(lesson), text.Line(lesson.Fix))
	return sentence(cmp.Or(group.Gist(fix, fixLimit), fix), fixLimit)
}

// lessonAdvice returns a lesson's fix for all projects if it fits them, and otherwise for the lesson's own.
func (p Proposer) lessonAdvice(g *group.Group, lesson *record.Record, known string) advice {
	if fitsOtherProjects(lesson, known) {
		return advice{message: fixOf(lesson)}
	}
	return p.ownAdvice(g, lesson)
}

// ownAdvice limits a fix to the projects that wrote it. For a single project, it also states the problem.
func (p Proposer) ownAdvice(g *group.Group, lesson *record.Record) advice {
	projects := sharing(g, lesson)
	message := fixOf(lesson)
	place := text.Line(group.Place(p.Folders, lesson))
	switch {
	case len(projects) > 1:
	case lesson.Fix == lesson.Problem:
		message = p.Language.T("message.reminder", message, place)
	default:
		message = p.Language.T("message.lesson", message, place, sentence(lesson.Problem, problemLimit))
	}
	return advice{message, p.scopeOf(projects...)}
}

// retryAdvice shows the command that worked. It is empty if the change served that one call, as a commit's hash does.
func (p Proposer) retryAdvice(g *group.Group, failure *record.Record) advice {
	before, after := strings.Fields(failure.Culprit), strings.Fields(failure.Retry)
	failed, worked := outline(before, after), outline(after, before)
	if len(worked) > changeLimit || failed == worked || servesOneCall(worked, failure) {
		return advice{}
	}
	// Each project launches programs with its own tools.
	mayTravel := !failure.Confined && slices.Contains(before, after[0]) && isGeneral(failed+" "+worked, failure.Project)
	if mayTravel && (len(g.Projects) > 1 || len(culprits(g)) > 1) {
		return advice{message: p.Language.T("message.instead", worked, failed)}
	}
	if max(len(failure.Culprit), len(failure.Retry)) <= wholeCommand {
		failed, worked = text.Line(failure.Culprit), text.Line(failure.Retry)
	}
	if mayTravel && isGeneral(failed+" "+worked, failure.Project) {
		return advice{message: p.Language.T("message.instead", worked, failed)}
	}
	cause := text.Cut(failure.Problem, causeLimit)
	message := p.Language.T("message.retry", worked, text.Cut(failed, changeLimit), cause)
	return advice{message, p.scopeOf(failure.Project)}
}

// servesOneCall is true of a change that has an id in it, or a value that this error happened to print.
func servesOneCall(change string, failed *record.Record) bool {
	isID := func(word string) bool { return failure.VariationOf(word) == failure.Wholly }
	return slices.ContainsFunc(strings.Fields(change), func(word string) bool {
		isNew := word != "…" && !strings.Contains(failed.Culprit, word)
		wasPrinted := isNew && varies(word) && strings.Contains(failed.Problem, " "+word+" ")
		return wasPrinted || slices.ContainsFunc(text.Words(word), isID)
	})
}

// outline keeps a command's program and subcommand, and the words that its other version lacks.
func outline(words, other []string) string {
	var kept []string
	for i, word := range words {
		isHead := i == 0 || slices.Index(other, word) == 0 || isSubcommand(words, i, other[0])
		isNew := !slices.Contains(other, word)
		hasValue := isOption(word) && i+1 < len(words) && !isOption(words[i+1])
		if isHead || isNew || hasValue && !slices.Contains(other, words[i+1]) {
			kept = append(kept, word)
		} else if kept[len(kept)-1] != "…" {
			kept = append(kept, "…")
		}
	}
	return strings.Join(kept, " ")
}

// isSubcommand reports whether a word is the subcommand, also when a launcher stands before the program.
func isSubcommand(words []string, at int, program string) bool {
	isWord := strings.Trim(words[at], "abcdefghijklmnopqrstuvwxyz-") == "" && !isOption(words[at])
	return isWord && (at == 1 || words[at-1] == program || shell.MultiTools.Has(words[at-1]))
}

// isGeneral is true of a few words of a command with no quoted text in them, and no detail of a project.
func isGeneral(words, project string) bool {
	return len(words) <= changeLimit && !strings.ContainsAny(words, "'\"`$") && !namesDetail(words, project, "")
}

// fixOnRecord tells the agent what worked after a group's failures, or what a lesson says. It may be empty.
func (p Proposer) fixOnRecord(g *group.Group) advice {
	if retried := g.Retried(); retried != nil {
		return p.retryAdvice(g, retried)
	}
	if lesson, _ := g.OwnFix(); lesson != nil {
		return p.lessonAdvice(g, lesson, "")
	}
	return advice{}
}

// sentence shortens some text, and ends it with a full stop unless it has an ending.
func sentence(s string, limit int) string {
	s = strings.TrimRight(group.Shorten(text.Line(s), limit), ";")
	if last, _ := utf8.DecodeLastRuneInString(s); strings.ContainsRune(".!?…", last) {
		return s
	}
	return s + "."
}
