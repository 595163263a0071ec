package lessons

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"jardim/internal/base/charset"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// Row is a lesson to write.
type Row struct{ Date, Problem, Fix, Origin string }

const kitHeader = "| data | o que quebrou | menor correção | prompt/infra |"

// Insert adds a row to a file's bytes, keeping its columns, encoding, line ends,
// date format and order. It returns the row's line. Empty data starts a new file.
func Insert(data []byte, row Row) ([]byte, int, error) {
	original, err := charset.Exact("", data)
	if unclean, ok := errors.AsType[text.Warning](err); ok {
		return nil, 0, fmt.Errorf("line %d: %s", unclean.Line, unclean.Message)
	}
	content := original.Content
	eol := text.LineEnd(content)
	lines := strings.SplitAfter(content, eol[len(eol)-1:])
	if last := len(lines) - 1; lines[last] == "" {
		lines = lines[:last]
	}
	p := newParser(charset.Decode(data))
	p.frontMatter()
	p.outline()
	p.readTables()

	var added []string
	at := len(lines)
	if len(p.tables) == 0 {
		added = p.withoutTable(data, row)
	} else {
		table := slices.MaxFunc(p.tables, func(a, b lessonTable) int { return len(a.rows) - len(b.rows) })
		p.drafts = slices.Clone(table.rows)
		slices.SortFunc(p.drafts, func(a, b draft) int { return a.line - b.line })
		p.settleDates()
		added, at = []string{row.cells(table.columns, p.drafts)}, min(at, p.place(table))
	}
	if at > 0 && !strings.HasSuffix(lines[at-1], eol[len(eol)-1:]) {
		lines[at-1] += eol
	}
	lines = slices.Insert(lines, at, strings.Join(added, eol)+eol)
	out, err := original.Encode(strings.Join(lines, ""))
	if err != nil {
		written := []rune(strings.Join(added, ""))
		unsupported := written[slices.IndexFunc(written, func(r rune) bool {
			_, err := original.Encode(string(r))
			return err != nil
		})]
		return nil, 0, fmt.Errorf("the file is in Windows-1252, which has no %q; reword the lesson or save the file as UTF-8", unsupported)
	}
	return out, at + len(added), nil
}

// withoutTable continues a list, or else starts the kit's table.
func (p *parser) withoutTable(data []byte, row Row) []string {
	if len(strings.TrimSpace(charset.Decode(data))) == 0 {
		return []string{"# FALHAS", "", kitHeader, "|---|---|---|---|", row.cells(kitColumns, nil)}
	}
	if found, _ := Parse("FALHAS.md", data); len(found) > 0 && strings.HasPrefix(p.lines[found[len(found)-1].Line-1], "- ") {
		return []string{fmt.Sprintf("- %s → %s (%s)", text.Line(row.Problem), text.Line(row.Fix), row.Date)}
	}
	return []string{"", kitHeader, "|---|---|---|---|", row.cells(kitColumns, nil)}
}

// place returns the line index for a new row: on top, unless the dates ascend.
func (p *parser) place(table lessonTable) int {
	dated := slices.DeleteFunc(slices.Clone(p.drafts), func(d draft) bool { return d.date == "" })
	if len(p.drafts) == 0 || len(dated) == 0 || dated[0].date < dated[len(dated)-1].date {
		return table.last + 1
	}
	if first := slices.IndexFunc(p.drafts, func(d draft) bool { return d.line-1 > table.header }); first >= 0 {
		return p.drafts[first].line - 1
	}
	return table.last + 1
}

func (r Row) cells(columns []role, others []draft) string {
	if !slices.Contains(columns, fix) && !slices.Contains(columns, rule) {
		r.Problem += " → " + r.Fix
	}
	if day := record.ParseDay(r.Date); len(others) > 0 && others[0].written.swappable && others[0].written.source[:2] == fmt.Sprintf("%02d", others[0].written.day) {
		separator := others[0].written.source[2:3]
		r.Date = day.Format("02" + separator + "01" + separator + "2006")
	}
	values := map[role]*string{date: &r.Date, problem: &r.Problem, fix: &r.Fix, rule: &r.Fix, origin: &r.Origin}
	line := "|"
	for _, column := range columns {
		cell := ""
		if value := values[column]; value != nil {
			cell, *value = strings.ReplaceAll(text.Line(*value), "|", `\|`), ""
		}
		line += " " + cell + " |"
	}
	return line
}
