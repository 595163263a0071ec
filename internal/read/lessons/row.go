package lessons

import (
	"fmt"
	"strings"

	"jardim/internal/base/text"
)

var unescapeCell = strings.NewReplacer(`\|`, "|", "<br>", " ", "<br/>", " ")

// tableRow holds the values of a row's cells.
type tableRow struct {
	draft
	cause    string
	dateCell string
	filled   int // cells that are not placeholders
}

func (p *parser) readRow(table *lessonTable, i int) {
	row := readCells(p.unwrapRow(table, i), table.columns)
	row.line = i + 1
	if row.isBlank() || row.isTemplate() {
		return
	}
	if isPlaceholder(row.problem) {
		p.warn(row.line, "row not read: it does not say what broke")
		return
	}
	if !row.written.found() && !isPlaceholder(row.dateCell) {
		const message = "cannot read the date %q; the lesson is kept without one"
		p.warn(row.line, fmt.Sprintf(message, text.Line(row.dateCell)))
	}
	row.problem = joinText(row.problem, row.cause)
	table.rows = append(table.rows, row.draft)
}

// unwrapRow returns the row at line index i, joined with the following lines if an editor wrapped it.
func (p *parser) unwrapRow(table *lessonTable, i int) string {
	line := strings.TrimPrefix(strings.TrimSpace(p.lines[i]), "- ")
	for isUnfinished(line, table.columns) && p.continuesRow(i+1) {
		i++
		line += " " + strings.TrimSpace(p.lines[i])
		p.skipped[i], p.inTable[i] = true, true
	}
	table.last = max(table.last, i)
	return line
}

func isUnfinished(line string, columns []role) bool {
	return line[0] == '|' && !strings.HasSuffix(line, "|") && len(splitRow(line, false)) <= len(columns)
}

func (p *parser) continuesRow(i int) bool {
	if i >= len(p.lines) || p.skipped[i] {
		return false
	}
	line := strings.TrimSpace(p.lines[i])
	return strings.Contains(line, "|") && line[0] != '|' && !cellDate(line).found()
}

func readCells(line string, columns []role) tableRow {
	var row tableRow
	for at, cell := range fitCells(line, columns) {
		cell = strings.TrimSpace(unescapeCell.Replace(cell))
		if !isPlaceholder(cell) {
			row.filled++
		}
		switch columns[at] {
		case date:
			row.dateCell = cell
		case problem:
			row.problem = joinText(row.problem, cell)
		case cause:
			row.cause = cell
		case fix, rule:
			row.fix = joinText(row.fix, cell)
		case origin:
			row.origin = cell
		case count:
			row.repeats = leadingNumber(cell)
		}
	}
	row.written = cellDate(row.dateCell)
	return row
}

// isBlank reports whether a row is empty, apart from one stray cell such as a row number.
func (r tableRow) isBlank() bool {
	if r.filled != 1 {
		return r.filled == 0
	}
	return isPlaceholder(r.problem) && isPlaceholder(r.dateCell) && !r.written.found()
}

// isTemplate reports whether a row is a sample row or a repeated header.
func (r tableRow) isTemplate() bool {
	return text.ContainsAny(strings.ToUpper(r.dateCell), "AAAA", "YYYY", "DD/MM") || roleOf(r.dateCell, 0) == date
}
