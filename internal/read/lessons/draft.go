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

// draft is a lesson before its date is settled and its text redacted.
type draft struct {
	line, entry          int
	problem, fix, origin string
	isProse              bool // nothing named the fix as one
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
		Repeats:  max(d.repeats, ownCount(said)),
		Evidence: cmp.Or(citedInFix, citedInProblem),
		Problem:  presentable(problem),
		Fix:      presentable(fix),
		Origin:   presentable(d.origin),
	}
}

// stableDate leaves out an inferred year, which can change with the rows around it.
func (d draft) stableDate() string {
	if d.written.year == 0 {
		return fmt.Sprint(d.written.month, d.written.day)
	}
	return d.date
}

func presentable(s string) string { return text.Cut(text.Line(redact.Text(s)), textLimit) }

const evidenceStart = "[jardim:"

// EvidenceTag is how a row cites the record that it is about.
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
		inDigits = `(\d\d?) ?(?:a|o|°|nd|rd|th)`
		inWords  = `(segunda|terceira|quarta|quinta|second|third|fourth|fifth)`
	)
	return regexp.MustCompile(`(na |on the )?\b(?:` + inDigits + `|` + inWords + `) (?:vez|time|ocorrencia|occurrence)\b`)
})

var ordinals = map[string]int{
	"segunda": 2, "terceira": 3, "quarta": 4, "quinta": 5,
	"second": 2, "third": 3, "fourth": 4, "fifth": 5,
}

// ownCount reads the "3a vez" or "third time" of a folded text, or returns 0.
func ownCount(said string) int {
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

// joinText adds b to a, unless it says nothing new.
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
