package propose

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/rules"
	"jardim/internal/rules/annals"
	"jardim/internal/rules/pattern"
)

const (
	maxTermReminders = 3 // from one group
	maxFixTerms      = 4
	// A term is rare if at most this many lessons of other groups have it, and one more in every rareAmong.
	rareElsewhere = 2
	rareAmong     = 250
)

// fromSharedTerms reminds before a call that has a name which the group's lessons share and few others have.
func fromSharedTerms(p Proposer, g *group.Group) []draft {
	lessons := g.Of(record.Lesson)
	if g.Count < 2 || len(lessons) == 0 {
		return nil
	}
	uses := usesIn(lessons[:min(len(lessons), enoughLessons)])
	fixes := fixTerms(uses)
	var drafts []draft
	for _, use := range uses {
		// A bare word names the trap's subject, where the catalogue's own trigger names its mistake.
		if use.kind == program && g.Named {
			continue
		}
		if len(drafts) < maxTermReminders && p.isTrigger(use, g) {
			drafts = append(drafts, p.termDraft(use, fixes))
		}
	}
	return drafts
}

// use is how a group's lessons use one term.
type use struct {
	term
	lessons  int            // that have it anywhere
	problems int            // that have it in what broke
	blamedBy *record.Record // the one of those with the strongest fix
}

// isTrigger wants a rare term that stands in what broke, and in a second lesson. An option
// or an identifier that the writer marked as code will do without the second.
func (p Proposer) isTrigger(u use, g *group.Group) bool {
	if u.blamedBy == nil {
		return false
	}
	isMarked := u.kind <= subcommand && strings.Contains(u.blamedBy.Problem, "`"+cmp.Or(u.program, u.name))
	if u.lessons < 2 && (!isMarked || g.Named) {
		return false
	}
	return p.lessonsElsewhere(u.term, g) <= rareElsewhere+len(p.past.lessons().all)/rareAmong
}

// usesIn lists the lessons' terms, the most shared first. A name that one lesson
// marks as code counts in another that writes it plainly.
func usesIn(lessons []*record.Record) []use {
	var uses []use
	for _, r := range lessons {
		for _, t := range termsIn(r.Problem + "\n" + r.Fix) {
			if !slices.ContainsFunc(uses, func(u use) bool { return u.key() == t.key() }) {
				uses = append(uses, useOf(t, lessons))
			}
		}
	}
	slices.SortStableFunc(uses, func(a, b use) int {
		return cmp.Or(b.problems-a.problems, b.lessons-a.lessons, cmp.Compare(a.kind, b.kind))
	})
	return uses
}

func useOf(t term, lessons []*record.Record) use {
	u := use{term: t}
	for _, r := range lessons {
		broke := mentions(r.Problem, t)
		if broke || mentions(r.Fix, t) {
			u.lessons++
		}
		if !broke {
			continue
		}
		u.problems++
		if hasFix(r) && (u.blamedBy == nil || r.Rung >= u.blamedBy.Rung) {
			u.blamedBy = r
		}
	}
	return u
}

// mentions finds a term as a whole word, in any case.
func mentions(prose string, t term) bool {
	inWord := func(r rune) bool { return r == '_' || r == '-' || !text.IsSeparator(r) }
	prose, name := strings.ToLower(prose), t.key()
	for {
		before, after, found := strings.Cut(prose, name)
		if !found {
			return false
		}
		last, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(after)
		if !inWord(last) && !inWord(next) {
			return true
		}
		prose = after
	}
}

// fixTerms are the options and identifiers that only the fixes have. A call with one of them has the fix in it.
func fixTerms(uses []use) []term {
	var found []term
	for _, u := range uses {
		if u.problems == 0 && u.kind != file && len(found) < maxFixTerms {
			found = append(found, term{kind: identifier, name: u.name})
		}
	}
	return found
}

func (p Proposer) lessonsElsewhere(t term, g *group.Group) (count int) {
	lessons := p.past.lessons()
	sieve := annals.NewSieve(pattern.Need{Stretch: pattern.Stretch{Text: t.name}})
	for at := range lessons.Passing(&sieve) {
		if lesson := lessons.all[at]; !slices.Contains(g.Records, lesson) && mentions(lesson.Problem, t) {
			count++
		}
	}
	return count
}

func (p Proposer) termDraft(u use, fixes []term) draft {
	rule := rules.Rule{
		Content:  u.pattern(),
		Action:   rules.Remind,
		Message:  p.lessonReminder(u.blamedBy),
		Examples: rules.Examples{Match: []string{u.example()}},
	}
	if u.kind == file {
		rule.Content = ""
		rule.Tool = "Write|Edit"
		rule.Pattern = `(?:^|/)` + regexp.QuoteMeta(u.name) + `$`
	}
	var exceptions []string
	for _, fix := range fixes {
		exceptions = append(exceptions, fix.pattern())
	}
	rule.Except = strings.Join(exceptions, "|")
	rule.ID = idFor(u.example(), rule)
	return draft{Rule: rule}
}
