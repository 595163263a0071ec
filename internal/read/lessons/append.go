package lessons

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// Row is a lesson to write.
type Row struct{ Date, Problem, Fix, Origin string }

const (
	defaultHeader    = "| data | o que quebrou | menor correção | prompt/infra |"
	defaultSeparator = "|---|---|---|---|"
)

// Insert adds a row to a file's bytes, keeping the file's columns, encoding, line ends, date format and order. It
// returns the new bytes and the row's line number. Empty data starts a new file. Its errors do not name the file.
func Insert(data []byte, row Row) ([]byte, int, error) {
	original, err := text.ExactProse("", data)
	if err != nil && bytes.IndexByte(data, 0) < 0 {
		return row.insertInMixed(data)
	}
	if unclean, ok := errors.AsType[text.Warning](err); ok {
		return nil, 0, fmt.Errorf("line %d: %s", unclean.Line, unclean.Message)
	}
	if err != nil {
		return nil, 0, err
	}
	added, at := row.placeIn(data)
	content, lastAdded := insertLines(original.Content, at, added)
	saved, err := original.Encode(content)
	if err != nil {
		const message = "the file is in Windows-1252, which has no %q; reword the lesson or save the file as UTF-8"
		return nil, 0, fmt.Errorf(message, firstUnsupported(original, strings.Join(added, "")))
	}
	return saved, lastAdded, nil
}

// insertInMixed adds the row to a file with mixed encodings, using the encoding that the file is read in. No other byte
// changes.
func (r Row) insertInMixed(data []byte) ([]byte, int, error) {
	added, at := r.placeIn(data)
	for i, line := range added {
		encoded, err := text.ProseEncoding(data).NewEncoder().String(line)
		if err != nil {
			return nil, 0, errors.New("the file's encoding lacks a character of the lesson; save the file as UTF-8")
		}
		added[i] = encoded
	}
	content, lastAdded := insertLines(string(data), at, added)
	return []byte(content), lastAdded, nil
}

func firstUnsupported(file text.Original, added string) rune {
	for _, r := range added {
		if _, err := file.Encode(string(r)); err != nil {
			return r
		}
	}
	return 0
}

// insertLines puts lines at a line index, or at the end, with the content's own line ends.
func insertLines(content string, at int, added []string) (changed string, lastAdded int) {
	eol := text.LineEnd(content)
	terminator := eol[len(eol)-1:]
	lines := strings.SplitAfter(content, terminator)
	if last := len(lines) - 1; lines[last] == "" {
		lines = lines[:last]
	}
	at = min(at, len(lines))
	if at > 0 && !strings.HasSuffix(lines[at-1], terminator) {
		lines[at-1] += eol
	}
	lines = slices.Insert(lines, at, strings.Join(added, eol)+eol)
	return strings.Join(lines, ""), at + len(added)
}

// placeIn returns the lines to add for the row, and the line index to add them at. The row joins the largest table,
// or continues a list, or else starts a table with the default columns.
func (r Row) placeIn(data []byte) (lines []string, at int) {
	const atEnd = math.MaxInt
	content := text.DecodeProse(data)
	p := newParser(content)
	p.readStructure()
	switch {
	case len(p.tables) > 0:
		table := slices.MaxFunc(p.tables, func(a, b lessonTable) int { return len(a.rows) - len(b.rows) })
		p.drafts = slices.SortedFunc(slices.Values(table.rows), byLine)
		p.resolveDates()
		return []string{r.withDateFormatOf(p.drafts).tableLine(table.columns)}, table.nextRow(p.drafts)
	case strings.TrimSpace(content) == "":
		return []string{"# FALHAS", "", defaultHeader, defaultSeparator, r.tableLine(defaultColumns)}, atEnd
	case p.endsInList(data):
		return []string{fmt.Sprintf("- %s → %s (%s)", text.Line(r.Problem), text.Line(r.Fix), r.Date)}, atEnd
	}
	return []string{"", defaultHeader, defaultSeparator, r.tableLine(defaultColumns)}, atEnd
}

// endsInList reports whether the file's last lesson is a list item.
func (p *parser) endsInList(data []byte) bool {
	found, _ := Parse("FALHAS.md", data)
	return len(found) > 0 && strings.HasPrefix(p.lines[found[len(found)-1].Line-1], "- ")
}

// nextRow returns the line index for a new row: on top, unless the dates ascend.
func (t lessonTable) nextRow(rows []draft) int {
	dated := slices.DeleteFunc(slices.Clone(rows), func(d draft) bool { return d.date == "" })
	newestFirst := len(dated) > 0 && dated[0].date >= dated[len(dated)-1].date
	top := slices.IndexFunc(rows, func(d draft) bool { return d.line-1 > t.header })
	if newestFirst && top >= 0 {
		return rows[top].line - 1
	}
	return t.last + 1
}

// withDateFormatOf puts the day first in the row's date if the first of the other rows does.
func (r Row) withDateFormatOf(others []draft) Row {
	if len(others) == 0 || !others[0].written.swappable {
		return r
	}
	model := others[0].written
	if afterDay, dayFirst := strings.CutPrefix(model.source, fmt.Sprintf("%02d", model.day)); dayFirst {
		separator := afterDay[:1]
		r.Date = record.ParseDay(r.Date).Format("02" + separator + "01" + separator + "2006")
	}
	return r
}

// tableLine returns the row as a line of a table. Each value goes in the first column with its role.
func (r Row) tableLine(columns []role) string {
	if !slices.Contains(columns, fix) && !slices.Contains(columns, rule) {
		r.Problem += " → " + r.Fix
	}
	unwritten := map[role]string{date: r.Date, problem: r.Problem, fix: r.Fix, origin: r.Origin}
	line := "|"
	for _, column := range columns {
		if column == rule {
			column = fix
		}
		line += " " + strings.ReplaceAll(text.Line(unwritten[column]), "|", `\|`) + " |"
		delete(unwritten, column)
	}
	return line
}
