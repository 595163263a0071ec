// Package lessons reads failure logs in their common layouts: tables, lists, a heading for each lesson, or a file for
// each lesson.
package lessons

import (
	"fmt"
	"slices"
	"strings"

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

// ReportMark starts every report, so that jardim never reads its own reports as lessons.
const ReportMark = "<!-- jardim:"

type parser struct {
	lines    []string
	skipped  []bool // the line is in a fence, a comment or the front matter
	inTable  []bool
	tables   []lessonTable
	drafts   []draft
	warnings []text.Warning

	// What was found out about the file as a whole.
	title            string
	hasLogName       bool
	isMemory         bool
	listsCodes       bool // a table has a column of error codes
	hasLessonSection bool
}

func (p *parser) warn(line int, message string) {
	p.warnings = append(p.warnings, text.Warning{Line: line, Message: message})
}

func (p *parser) add(d draft) {
	if !isPlaceholder(d.problem) {
		p.drafts = append(p.drafts, d)
	}
}

// Parse returns the lessons in one file. path is not opened: its name only helps to decide the layout.
func Parse(path string, data []byte) ([]record.Record, []text.Warning) {
	p, warnings := parse(path, data)
	if p == nil {
		return nil, warnings
	}
	if len(p.drafts) == 0 && len(p.warnings) == 0 && !p.isMemory {
		p.warn(1, "no lesson found: the file has no filled table row, list item or section")
	}
	return p.results()
}

// parse returns a nil parser for a file that is empty, binary or one of jardim's reports.
func parse(path string, data []byte) (*parser, []text.Warning) {
	content := text.DecodeProse(data)
	if strings.TrimSpace(content) == "" || strings.HasPrefix(content, ReportMark) {
		return nil, nil
	}
	if isBinary(content) {
		line := text.LineAt(content, strings.IndexByte(content, 0))
		return nil, []text.Warning{{Line: line, Message: "not a text file: it holds NUL bytes"}}
	}
	p := newParser(strings.ReplaceAll(content, "\x00", ""))
	p.findLessons(path)
	p.resolveDates()
	p.warnings = append(text.EncodingWarnings("", data, content), p.warnings...)
	return p, nil
}

// readStructure reads the file's structure. Each step marks the lines that the next must skip.
func (p *parser) readStructure() (frontMatter, *readSection) {
	matter := p.readFrontMatter()
	root := p.outline()
	p.readTables()
	return matter, root
}

func (p *parser) findLessons(path string) {
	matter, root := p.readStructure()
	p.hasLogName = IsLessonFile(path)
	for _, table := range p.tables {
		p.drafts = append(p.drafts, table.rows...)
	}
	p.listsCodes = slices.ContainsFunc(p.tables, func(t lessonTable) bool {
		return t.header >= 0 && slices.ContainsFunc(text.Words(p.lines[t.header]), text.List("code codigo http").Has)
	})
	if len(root.children) > 0 && root.children[0].level == 1 {
		p.title = root.children[0].title
	}
	if !p.readMemoryNote(matter, root) && !p.readSingleLesson(path, matter, root) {
		p.prune(root, p.title == "" && p.hasLogName)
		p.section(root, writtenDate{})
	}
	slices.SortStableFunc(p.drafts, byLine)
}

func (p *parser) results() ([]record.Record, []text.Warning) {
	records := make([]record.Record, len(p.drafts))
	for i, d := range p.drafts {
		records[i] = d.record()
	}
	slices.SortStableFunc(p.warnings, func(a, b text.Warning) int { return a.Line - b.Line })
	for i := range p.warnings {
		p.warnings[i].Message = redact.Text(p.warnings[i].Message)
	}
	return records, p.warnings
}

// isBinary reports whether content is binary data. Text with a few NULs, left by a crash or an export, is not.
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
	return controls*100 > len(content) // over 1%
}

func newParser(content string) *parser {
	lines := strings.Split(content, "\n")
	p := &parser{lines: lines, skipped: make([]bool, len(lines)), inTable: make([]bool, len(lines))}
	for i, line := range lines {
		switch {
		case len(line) > maxLine:
			p.warn(i+1, fmt.Sprintf("line skipped: longer than %d KB", maxLine>>10))
			lines[i] = ""
		case nesting(line) > maxNesting:
			p.warn(i+1, fmt.Sprintf("line skipped: nested more than %d levels deep", maxNesting))
			lines[i] = ""
		default:
			lines[i] = strings.ReplaceAll(text.StripEscapes(line), "\u00a0", " ")
		}
	}
	return p
}

// nesting estimates how many quotes and lists a line's text is inside.
func nesting(line string) int {
	markers := leading(line, " \t>-*+")
	if markers == line {
		return 0
	}
	return strings.Count(markers, ">") + strings.Count(markers, " ")/2
}

// leading returns the prefix that strings.TrimLeft would remove.
func leading(s, cutset string) string { return s[:len(s)-len(strings.TrimLeft(s, cutset))] }

// head returns at most the first size bytes.
func head(s string, size int) string { return s[:min(len(s), size)] }
