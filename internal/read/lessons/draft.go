package lessons

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/redact"
)

// draft is a lesson before its date is resolved and its text redacted.
type draft struct {
	line, entry          int
	problem, fix, origin string
	isProse              bool // the fix is free text, with no label that marks it as a fix
	repeats              int
	written              writtenDate
	date                 string
}

func byLine(a, b draft) int { return a.line - b.line }

func (d draft) record() record.Record {
	problem, citedInProblem := takeEvidence(d.problem)
	fix, citedInFix := takeEvidence(d.fix)
	said := text.Fold(problem + "\n" + fix)
	return record.Record{
		ID:       record.NewID(record.Lesson, text.Hash(text.Key(said), d.stableDate())),
		Kind:     record.Lesson,
		Line:     d.line,
		Entry:    d.entry,
		Date:     d.date,
		Repeats:  max(d.repeats, statedCount(said)),
		Evidence: cmp.Or(citedInFix, citedInProblem),
		Problem:  cleanText(problem),
		Fix:      cleanText(fix),
		Origin:   cleanText(d.origin),
	}
}

// stableDate is the date used in a lesson's id. It leaves out an inferred year, which can change when other rows do.
func (d draft) stableDate() string {
	if d.written.year == 0 {
		return fmt.Sprint(d.written.month, d.written.day)
	}
	return d.date
}

func cleanText(s string) string { return text.Cut(text.Line(redact.Text(s)), textLimit) }

const evidenceStart = "[jardim:"

// EvidenceTag returns the tag with which a row cites a record.
func EvidenceTag(recordID string) string { return evidenceStart + recordID + "]" }

var evidenceTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(` ?\[jardim:([a-z][0-9a-f]{12})\]`)
})

func takeEvidence(field string) (rest, recordID string) {
	if !strings.Contains(field, evidenceStart) {
		return field, ""
	}
	tag := evidenceTag().FindStringSubmatch(field)
	if tag == nil {
		return field, ""
	}
	return strings.Replace(field, tag[0], "", 1), tag[1]
}

var nthTime = sync.OnceValue(func() *regexp.Regexp {
	const (
		attempt  = `(na |on the )?`
		inDigits = `(\d\d?) ?(?:a|o|°|nd|rd|th)`
		inWords  = `(segunda|terceira|quarta|quinta|second|third|fourth|fifth)`
		noun     = `(?:vez|time|ocorrencia|occurrence)`
	)
	return regexp.MustCompile(attempt + `\b(?:` + inDigits + `|` + inWords + `) ` + noun + `\b`)
})

var ordinals = map[string]int{
	"segunda": 2, "terceira": 3, "quarta": 4, "quinta": 5,
	"second": 2, "third": 3, "fourth": 4, "fifth": 5,
}

// statedCount returns the number in "3a vez" or "third time" in a folded text, or 0.
func statedCount(said string) int {
	if !text.ContainsAny(said, " vez", " time", " ocorrencia", " occurrence") {
		return 0
	}
	nth := nthTime().FindStringSubmatch(said)
	if nth == nil || nth[1] != "" { // "na 2ª vez" means a second attempt, not a second occurrence
		return 0
	}
	number, _ := strconv.Atoi(nth[2])
	return max(number, ordinals[nth[3]])
}

// joinText appends b to a, unless b is a placeholder or is already in a.
func joinText(a, b string) string {
	if isPlaceholder(b) || strings.Contains(a, b) {
		return a
	}
	if a == "" {
		return b
	}
	return strings.TrimRight(a, ".:") + " — " + b
}

func leadingNumber(s string) int {
	const maxDigits = 3
	n, _ := strconv.Atoi(leading(head(s, maxDigits), digits))
	return n
}
