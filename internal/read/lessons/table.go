package lessons

import (
	"fmt"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// Tables are read line by line: a strict parser loses the rows of a table with
// no separator, with blank lines, or with a stray pipe.

// lessonTable is a table whose rows are lessons.
type lessonTable struct {
	columns []role
	header  int // index of the header line, or -1
	last    int // index of its last line
	rows    []draft
}

var unescapeCell = strings.NewReplacer(`\|`, "|", "<br>", " ", "<br/>", " ")

var kitColumns = []role{date, problem, fix, origin}

// splitRow cuts at the pipes that are not escaped. Cells keep their blanks, so
// that pieces can be put back together.
func splitRow(line string, protectCode bool) []string {
	line = strings.TrimPrefix(strings.TrimSpace(line), "|")
	var cells []string
	start, inCode := 0, false
	for i := 0; i < len(line); i++ {
		switch {
		case line[i] == '\\' && strings.HasPrefix(line[i+1:], "|"):
			i++
		case line[i] == '`' && protectCode:
			inCode = !inCode
		case line[i] == '|' && !inCode:
			cells, start = append(cells, line[start:i]), i+1
		}
	}
	if start < len(line) {
		cells = append(cells, line[start:])
	}
	return cells
}

func isSeparator(line string) bool {
	return strings.ContainsAny(line, "-—") && strings.Trim(line, "|-—: \t") == ""
}

// headerRoles returns the columns of a header of lessons, or nil.
func headerRoles(cells []string) []role {
	var columns []role
	known := 0
	for _, cell := range cells {
		r := roleOf(cell, 3)
		if r == origin && len(columns) > 0 && columns[len(columns)-1] == origin {
			continue // "prompt | infra" with its pipe bare
		}
		if r == date && slices.Contains(columns, date) {
			r = bookkeeping
		}
		if len(cell) > 60 || cellDate(cell).found() {
			return nil
		}
		if columns = append(columns, r); r != noRole {
			known++
		}
	}
	if known < 2 {
		return nil
	}
	if !slices.Contains(columns, problem) {
		// A dated table of rules is a log; one of titles is an index of the sections below.
		at := slices.Index(columns, rule)
		if at < 0 && slices.Contains(columns, fix) {
			at = slices.IndexFunc(columns, func(r role) bool { return r == context || r == cause || r == noRole })
		}
		if at < 0 && slices.Contains(columns, date) {
			at = slices.IndexFunc(cells[:len(columns)], func(cell string) bool { return roleOf(cell, 1) == context && !strings.HasPrefix(text.Key(cell), "tit") })
		}
		if at < 0 {
			return nil
		}
		columns[at] = problem
	}
	return columns
}

func (p *parser) nextIsSeparator(i int) bool {
	return i+1 < len(p.lines) && isSeparator(p.lines[i+1]) && strings.Contains(p.lines[i+1], "|")
}

func (p *parser) readTables() {
	var current *lessonTable
	var early []int // dated rows above any header
	foreign := false
	for i, line := range p.lines {
		line = strings.TrimSpace(line)
		if p.quoted[i] || !strings.Contains(line, "|") {
			if strings.HasPrefix(line, "#") && !p.quoted[i] {
				foreign = false
			}
			continue
		}
		line = strings.TrimPrefix(line, "- |")
		cells := splitRow(line, false)
		if len(cells) == 0 {
			continue
		}
		piped, dated := line[0] == '|', len(cells) >= 2 && len(cells[0]) < 48 && cellDate(strings.TrimPrefix(cells[0], "- ")).found()
		follows := i > 0 && p.inTable[i-1]
		if !piped && !follows && !p.nextIsSeparator(i) && (!dated || len(cells) < 3 || line[0] == '#') && !isBareHeader(line, cells) {
			continue
		}
		p.inTable[i] = true
		if isSeparator(line) {
			if current != nil && !foreign {
				current.last = i
			}
			continue
		}
		if !dated && (!follows || p.nextIsSeparator(i) || current == nil && !foreign) {
			columns := headerRoles(cells)
			if columns != nil && (current == nil || p.nextIsSeparator(i) || slices.Equal(columns, current.columns) || !slices.Contains(columns, noRole) && len(line) < 80) {
				p.tables = append(p.tables, lessonTable{columns: columns, header: i, last: i})
				current, foreign = &p.tables[len(p.tables)-1], false
				continue
			}
			if p.nextIsSeparator(i) {
				// Whatever its other names, a table that opens with the date follows the kit's order.
				if foreign = roleOf(cells[0], 1) != date || len(cells) < 3 || len(cells) > 5; !foreign {
					p.tables = append(p.tables, lessonTable{columns: kitColumns[:min(len(cells), 4)], header: i, last: i})
					current = &p.tables[len(p.tables)-1]
				}
				continue
			}
		}
		switch {
		case foreign:
		case current != nil:
			p.readRow(current, i)
		case dated:
			early = append(early, i)
		default:
			p.warn(i+1, "row not read: it has no date and no table header above it")
		}
	}
	p.readEarlyRows(early)
}

// isBareHeader spots "data | o que quebrou | menor correção" on a line of its own.
func isBareHeader(line string, cells []string) bool {
	return len(cells) >= 3 && !strings.ContainsAny(line, "`:.#>") && headerRoles(cells) != nil
}

func (p *parser) readEarlyRows(rows []int) {
	if len(rows) == 0 {
		return
	}
	if len(p.tables) == 0 || p.tables[0].columns[0] != date {
		p.tables = slices.Insert(p.tables, 0, lessonTable{columns: kitColumns, header: -1})
	}
	for _, i := range rows {
		p.readRow(&p.tables[0], i)
	}
}

func (p *parser) readRow(table *lessonTable, i int) {
	table.last = max(table.last, i)
	line := strings.TrimPrefix(strings.TrimSpace(p.lines[i]), "- ")
	// An editor's hard wrap leaves the rest of a row on the lines below.
	for next := i + 1; line[0] == '|' && !strings.HasSuffix(line, "|") && len(splitRow(line, false)) <= len(table.columns) && p.continuesRow(next); next++ {
		line += " " + strings.TrimSpace(p.lines[next])
		p.quoted[next], p.inTable[next], table.last = true, true, max(table.last, next)
	}
	d := draft{line: i + 1}
	var causeCell, dateCell string
	filled := 0
	for at, cell := range fitCells(line, table.columns) {
		cell = strings.TrimSpace(unescapeCell.Replace(cell))
		if !isPlaceholder(cell) {
			filled++
		}
		switch table.columns[at] {
		case date:
			dateCell = cell
		case problem:
			d.problem = joinText(d.problem, cell)
		case cause:
			causeCell = cell
		case fix, rule:
			d.fix = joinText(d.fix, cell)
		case origin:
			d.origin = cell
		case count:
			d.repeats = leadingNumber(cell)
		default:
		}
	}
	d.written = cellDate(dateCell)
	switch sample := text.ContainsAny(strings.ToUpper(dateCell), "AAAA", "YYYY", "DD/MM"); {
	case filled == 0, sample, roleOf(dateCell, 0) == date:
	case isPlaceholder(d.problem) && !d.written.found() && filled == 1 && isPlaceholder(dateCell):
	case isPlaceholder(d.problem):
		p.warn(d.line, "row not read: it does not say what broke")
	default:
		if !d.written.found() && !isPlaceholder(dateCell) {
			p.warn(d.line, fmt.Sprintf("cannot read the date %q; the lesson is kept without one", text.Line(dateCell)))
		}
		d.problem = joinText(d.problem, causeCell)
		table.rows = append(table.rows, d)
	}
}

func (p *parser) continuesRow(i int) bool {
	if i >= len(p.lines) || p.quoted[i] {
		return false
	}
	line := strings.TrimSpace(p.lines[i])
	return strings.Contains(line, "|") && line[0] != '|' && !cellDate(line).found()
}

// fitCells returns at most one cell for each column. The pieces of a bare pipe
// go back together, since the first and last columns are safe.
func fitCells(line string, columns []role) []string {
	cells := splitRow(line, false)
	if strings.Contains(line, "`") && strings.Count(line, "`")%2 == 0 {
		if protected := splitRow(line, true); len(protected) >= len(columns) || len(protected) >= 3 && !isOrigin(cells[len(cells)-1]) {
			cells = protected
		}
	}
	for len(cells) > len(columns) && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	for len(cells) > len(columns) {
		at := strayPipe(cells, columns)
		cells = slices.Replace(cells, at, at+2, cells[at]+"|"+cells[at+1])
	}
	if n := len(cells); n == len(columns)-1 && n > 1 && columns[0] == date && !cellDate(cells[0]).found() && len(cells[0]) > 24 {
		cells = slices.Insert(cells, 0, "") // the date was left out
	}
	return cells
}

func isOrigin(cell string) bool {
	key := text.Key(cell)
	return key == "prompt" || key == "infra"
}

// strayPipe picks the pipe that most looks like part of a cell's text.
func strayPipe(cells []string, columns []role) int {
	last := len(cells) - 1
	if columns[len(columns)-1] == origin && isOrigin(cells[last]) && isOrigin(cells[last-1]) {
		return last - 1
	}
	first := min(slices.Index(columns, problem), last-1)
	lastText := max(first, slices.Index(columns, fix)) + len(cells) - len(columns) - 1
	best, bestScore := lastText, 0
	for at := first; at <= lastText; at++ {
		left, right := cells[at], cells[at+1]
		score := 0
		if strings.TrimSpace(left) == "" || !strings.HasSuffix(left, " ") || !strings.HasPrefix(right, " ") {
			score += 2
		}
		if strings.Count(left, "(") > strings.Count(left, ")") || strings.Count(left, `"`)%2 == 1 || strings.Count(left, "`")%2 == 1 {
			score += 3
		}
		if word, _, _ := strings.Cut(strings.TrimSpace(right), " "); text.List("grep head tail tee sort wc xargs jq sed awk sh bash").Has(word) {
			score++
		}
		if score > bestScore {
			best, bestScore = at, score
		}
	}
	return best
}

func joinText(a, b string) string {
	if isPlaceholder(b) || strings.Contains(a, b) {
		return a
	}
	if a == "" {
		return b
	}
	return strings.TrimRight(a, ".:") + " — " + b
}

func leadingNumber(s string) (n int) {
	for i := 0; i < min(len(s), 3) && s[i] >= '0' && s[i] <= '9'; i++ {
		n = n*10 + int(s[i]-'0')
	}
	return n
}
