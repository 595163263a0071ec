// Package lessons reads failure logs in the layouts that people keep them in:
// tables, lists, a heading for each lesson, or a file for each.
package lessons

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"jardim/internal/base/charset"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/redact"
)

// Limits, far above real use.
const (
	MaxBytes   = 64 << 20
	maxLine    = 64 << 10
	maxNesting = 100
	textLimit  = 700
)

// ReportMark opens every report, so that jardim never reads its own words as evidence.
const ReportMark = "<!-- jardim:"

// draft is a lesson before its date is settled and its text redacted.
type draft struct {
	line                 int
	problem, fix, origin string
	repeats              int
	written              writtenDate
	date                 string
}

type parser struct {
	lines    []string
	quoted   []bool // the line is in a fence, a comment or the front matter
	inTable  []bool
	tables   []lessonTable
	drafts   []draft
	warnings []text.Warning
}

func (p *parser) warn(line int, message string) {
	p.warnings = append(p.warnings, text.Warning{Line: line, Message: message})
}

func (p *parser) add(d draft) {
	if !isPlaceholder(d.problem) {
		p.drafts = append(p.drafts, d)
	}
}

// Parse reads one file. path only tells whether the file is a single lesson.
func Parse(path string, data []byte) ([]record.Record, []text.Warning) {
	content := charset.Decode(data)
	switch {
	case strings.TrimSpace(content) == "", strings.HasPrefix(content, ReportMark):
		return nil, nil
	case isBinary(content):
		return nil, []text.Warning{{Line: text.LineAt(content, strings.IndexByte(content, 0)), Message: "not a text file: it holds NUL bytes"}}
	}
	p := newParser(strings.ReplaceAll(content, "\x00", ""))
	unclean := text.Unclean("", data, content)
	front := p.frontMatter()
	root := p.outline()
	p.readTables()
	for _, table := range p.tables {
		p.drafts = append(p.drafts, table.rows...)
	}
	if !p.singleLesson(path, front, root) {
		p.section(root, writtenDate{})
	}
	slices.SortStableFunc(p.drafts, func(a, b draft) int { return a.line - b.line })
	p.settleDates()
	p.warnings = append(unclean, p.warnings...)
	if len(p.drafts) == 0 && len(p.warnings) == 0 {
		p.warn(1, "no lesson found: the file has no filled table row, list item or section")
	}
	slices.SortStableFunc(p.warnings, func(a, b text.Warning) int { return a.Line - b.Line })
	records := make([]record.Record, len(p.drafts))
	for i, d := range p.drafts {
		records[i] = d.record()
	}
	for i := range p.warnings {
		p.warnings[i].Message = redact.Text(p.warnings[i].Message)
	}
	return records, p.warnings
}

// isBinary tells other data from text in which a crash or an export left NULs.
func isBinary(content string) bool {
	if !strings.Contains(content, "\x00") {
		return false
	}
	controls := 0
	for i := range len(content) {
		if content[i] > 0 && content[i] < '\t' {
			controls++
		}
	}
	return controls*100 > len(content)
}

func newParser(content string) *parser {
	p := &parser{lines: strings.Split(content, "\n")}
	p.quoted, p.inTable = make([]bool, len(p.lines)), make([]bool, len(p.lines))
	for i, line := range p.lines {
		markers := line[:len(line)-len(strings.TrimLeft(line, " \t>-*+"))]
		switch {
		case len(line) > maxLine:
			p.warn(i+1, fmt.Sprintf("line skipped: longer than %d KB", maxLine>>10))
		case len(markers) < len(line) && (strings.Count(markers, ">")+strings.Count(markers, " ")/2 > maxNesting):
			p.warn(i+1, fmt.Sprintf("line skipped: nested more than %d levels deep", maxNesting))
		default:
			p.lines[i] = strings.ReplaceAll(text.StripEscapes(line), "\u00a0", " ")
			continue
		}
		p.lines[i] = ""
	}
	return p
}

// EvidenceTag is how a row cites the record that it is about.
func EvidenceTag(recordID string) string { return "[jardim:" + recordID + "]" }

var (
	evidenceTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` ?\[jardim:([a-z][0-9a-f]{12})\]`) })
	nthTime     = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:(\d\d?) ?(?:a|o|°|nd|rd|th)|(segunda|terceira|quarta|quinta|second|third|fourth|fifth)) (?:vez|time|ocorrencia|occurrence)\b`)
	})
	ordinals = map[string]int{"segunda": 2, "second": 2, "terceira": 3, "third": 3, "quarta": 4, "fourth": 4, "quinta": 5, "fifth": 5}
)

func (d draft) record() record.Record {
	r := record.Record{Kind: record.Lesson, Line: d.line, Date: d.date, Repeats: d.repeats}
	for _, field := range []*string{&d.problem, &d.fix} {
		if strings.Contains(*field, "[jardim:") {
			if tag := evidenceTag().FindStringSubmatch(*field); tag != nil {
				r.Evidence, *field = tag[1], strings.Replace(*field, tag[0], "", 1)
			}
		}
	}
	said := text.Fold(d.problem + "\n" + d.fix)
	if text.ContainsAny(said, " vez", " time", " ocorrencia", " occurrence") {
		// "Na 2ª vez" tells of a second attempt, not of a second occurrence.
		if at := nthTime().FindStringSubmatchIndex(said); at != nil && !strings.HasSuffix(said[:at[0]], "na ") && !strings.HasSuffix(said[:at[0]], "on the ") {
			nth := nthTime().FindStringSubmatch(said[at[0]:at[1]])
			number, _ := strconv.Atoi(nth[1])
			r.Repeats = max(r.Repeats, number, ordinals[nth[2]])
		}
	}
	written := d.date
	if d.written.year == 0 { // the inferred year can change with the rows around it
		written = fmt.Sprint(d.written.month, d.written.day)
	}
	r.ID = record.NewID(record.Lesson, text.Hash(text.Key(said), written))
	clean := func(s string) string { return text.Cut(text.Line(redact.Text(s)), textLimit) }
	r.Problem, r.Fix, r.Origin = clean(d.problem), clean(d.fix), clean(d.origin)
	return r
}
