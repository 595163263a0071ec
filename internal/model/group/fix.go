package group

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

//go:embed fix.txt
var fixWords string

// clause matches text up to the first punctuation that ends a clause, outside code spans.
var clause = regexp.MustCompile("^((?:`[^`]*`|.)+?)(?:[:;.] | [→—] | -> |$)")

// OwnFix returns the strongest fix that a lesson gives, without the diagnosis
// that it may open with. The lesson is nil if none says what to do.
func (g *Group) OwnFix() (lesson *record.Record, fix string) {
	saysNothing := func(r *record.Record) bool { return FixIn(r) == "" }
	helpful := Group{Typical: g.Typical, Records: slices.DeleteFunc(slices.Clone(g.Records), saysNothing)}
	lesson = helpful.BestFix()
	if lesson == nil {
		return nil, ""
	}
	return lesson, FixIn(lesson)
}

// FixIn returns what a lesson says to do. It is "" if its fix only repeats or explains the problem.
func FixIn(r *record.Record) string {
	if r.Fix == "" || text.Key(r.Fix) == text.Key(r.Problem) {
		return ""
	}
	fix := text.Line(r.Fix)
	announced := false // the clause before was a bare "cause:"
	for {
		first := clause.FindStringSubmatch(fix)
		if first == nil {
			return fix
		}
		isLabel := fixList("labels").Has(text.Key(first[1]))
		if !isLabel && !announced && !isDiagnosis(first[1]) {
			return fix
		}
		announced = isCauseLabel(first[1])
		fix = fix[len(first[0]):]
	}
}

// FirstClause returns a fix up to the punctuation that ends its first clause.
func FirstClause(fix string) string {
	if first := clause.FindStringSubmatch(fix); first != nil {
		return first[1]
	}
	return fix
}

var sentenceBreak = regexp.MustCompile(`[.;] +| — `)

// Gist returns the first clauses of a fix, up to limit characters. It leaves out those in the past tense and those that
// introduce a listing. It is "" if none is left.
func Gist(fix string, limit int) string {
	gist, start := "", 0
	for _, at := range append(sentenceBreak.FindAllStringIndex(fix, -1), []int{len(fix), len(fix)}) {
		said := fix[start:at[1]]
		if strings.Count(said, "`")%2 == 1 && at[1] < len(fix) {
			continue // a code span is never cut
		}
		start = at[1]
		words := text.Words(said)
		if len(words) == 0 || pastTense.MatchString(words[0]) || strings.HasSuffix(strings.TrimRight(said, " —"), "{") {
			continue
		}
		if utf8.RuneCountInString(gist+said) > limit {
			break
		}
		gist += said
	}
	return strings.TrimRight(gist, " —;")
}

func fixList(name string) text.List { return text.Section(fixWords, name) }

func isCauseLabel(said string) bool {
	words := text.Words(said)
	return len(words) > 0 && len(words) <= 2 && fixList("opens-cause").Has(words[0])
}

var codeSpan = regexp.MustCompile("`[^`]*`")

func isDiagnosis(said string) bool {
	prose := codeSpan.ReplaceAllString(said, "code")
	words := text.Words(prose)
	if len(words) == 0 || slices.ContainsFunc(words, fixList("acts").Has) || isInfinitive(words[0]) {
		return false
	}
	return fixList("opens-cause").Has(words[0]) || slices.ContainsFunc(words, fixList("was-so").Has) ||
		slices.ContainsFunc(strings.Fields(prose), fixList("was-so").Has)
}

var (
	pastTense = regexp.MustCompile(`^\w{2,}(?:[^e]ed|ou)$|^(?:made|ran|reran|kept|wrote|rewrote|built)$`)
	// participle matches a Portuguese participle, and nouns such as "entrada". No imperative starts with one.
	participle = regexp.MustCompile(`^\w{2,}[ai]d[oa]s?$`)
)

// IsOrder reports whether a fix is worded as something to do: it opens with a verb, or with a command to type.
func IsOrder(fix string) bool {
	words := text.Words(codeSpan.ReplaceAllString(fix, " code "))
	if len(words) == 0 || IsDescription(fix) || pastTense.MatchString(words[0]) || participle.MatchString(words[0]) {
		return false
	}
	takesObject := len(words) > 1 && (fixList("articles").Has(words[1]) || fixList("after-verb").Has(words[1]))
	return fix[0] == '`' || isInfinitive(words[0]) || fixList("acts").Has(words[0]) || takesObject
}

// IsDescription is true of a fix that tells how its own program now works: "`cut.py` trims each phrase".
func IsDescription(fix string) bool {
	if span := codeSpan.FindString(fix); span != "" && strings.HasPrefix(fix, span) {
		return !strings.ContainsAny(span, " =") && span[1] != '-'
	}
	words := text.Words(fix)
	return len(words) > 0 && fixList("articles").Has(words[0])
}

func isInfinitive(word string) bool {
	return strings.HasSuffix(word, "ar") || strings.HasSuffix(word, "er") || strings.HasSuffix(word, "ir")
}
