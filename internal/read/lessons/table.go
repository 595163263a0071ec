package lessons

import (
	"slices"
	"strings"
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

func (t lessonTable) isDated() bool { return slices.Contains(t.columns, date) }

func (t lessonTable) isIn(s *readSection) bool { return t.header >= s.line && t.header < s.end }

var defaultColumns = []role{date, problem, fix, origin}

// minLooseCells is how many cells a line needs to be a row if it does not start with a pipe.
const minLooseCells = 3

// pipedLine is a line with a pipe, which may belong to a table.
type pipedLine struct {
	index          int
	text           string
	cells          []string
	dated          bool // its first cell is a date
	follows        bool // the line above is in a table
	aboveSeparator bool
}

func (p *parser) pipedLine(i int) (line pipedLine, ok bool) {
	const maxDate = 47
	content := strings.TrimPrefix(strings.TrimSpace(p.lines[i]), "- |")
	cells := splitRow(content, false)
	if len(cells) == 0 {
		return pipedLine{}, false
	}
	mayBeDated := len(cells) >= 2 && len(cells[0]) <= maxDate
	return pipedLine{
		index:          i,
		text:           content,
		cells:          cells,
		dated:          mayBeDated && cellDate(strings.TrimPrefix(cells[0], "- ")).found(),
		follows:        i > 0 && p.inTable[i-1],
		aboveSeparator: i+1 < len(p.lines) && isSeparator(p.lines[i+1]) && strings.Contains(p.lines[i+1], "|"),
	}, true
}

// isTableLine reports whether the line belongs to a table, and is not prose with a pipe.
func (l pipedLine) isTableLine() bool {
	if l.text[0] == '|' || l.follows || l.aboveSeparator {
		return true
	}
	if len(l.cells) < minLooseCells {
		return false
	}
	return l.dated && l.text[0] != '#' || l.isBareHeader()
}

// isBareHeader is true for a header with no outer pipes, such as "data | o que quebrou | menor correção".
func (l pipedLine) isBareHeader() bool {
	return !strings.ContainsAny(l.text, "`:.#>") && headerRoles(l.cells) != nil
}

func isSeparator(line string) bool {
	return strings.ContainsAny(line, "-—") && strings.Trim(line, "|-—: \t") == ""
}

// tableReader tracks which table each line belongs to.
type tableReader struct {
	*parser
	current      *lessonTable
	inOtherTable bool  // inside a table that does not hold lessons
	headerless   []int // dated rows above any header
}

func (p *parser) readTables() {
	t := tableReader{parser: p}
	for i, line := range p.lines {
		if p.skipped[i] {
			continue
		}
		if strings.Contains(line, "|") {
			t.readLine(i)
		} else if strings.HasPrefix(strings.TrimSpace(line), "#") {
			t.inOtherTable = false
		}
	}
	p.readHeaderlessRows(t.headerless)
}

func (t *tableReader) readLine(i int) {
	line, ok := t.pipedLine(i)
	if !ok || !line.isTableLine() {
		return
	}
	t.inTable[i] = true
	if isSeparator(line.text) {
		if t.current != nil && !t.inOtherTable {
			t.current.last = i
		}
		return
	}
	if t.readHeader(line) || t.inOtherTable {
		return
	}
	switch {
	case t.current != nil:
		t.readRow(t.current, i)
	case line.dated:
		t.headerless = append(t.headerless, i)
	default:
		t.warn(i+1, "row not read: it has no date and no table header above it")
	}
}

// readHeader starts a new table if the line is a header, and reports whether it is.
func (t *tableReader) readHeader(line pipedLine) bool {
	const maxDefaultCells = 5 // "prompt | infra" may be split into two cells
	insideTable := line.follows && (t.current != nil || t.inOtherTable)
	if line.dated || insideTable && !line.aboveSeparator {
		return false
	}
	if columns := headerRoles(line.cells); columns != nil && t.isRealHeader(line, columns) {
		t.open(line.index, columns)
		return true
	}
	if !line.aboveSeparator {
		return false
	}
	// A table whose first column is the date is assumed to have the default columns, whatever their names.
	width := len(line.cells)
	if roleOf(line.cells[0], 1) == date && width >= minLooseCells && width <= maxDefaultCells {
		t.open(line.index, defaultColumns[:min(width, len(defaultColumns))])
	} else {
		t.inOtherTable = true
	}
	return true
}

// isRealHeader is false for a row whose cells only happen to start like column names.
func (t *tableReader) isRealHeader(line pipedLine, columns []role) bool {
	const maxHeader = 79
	if t.current == nil || line.aboveSeparator || slices.Equal(columns, t.current.columns) {
		return true
	}
	return !slices.Contains(columns, noRole) && len(line.text) <= maxHeader
}

func (t *tableReader) open(header int, columns []role) {
	t.tables = append(t.tables, lessonTable{columns: columns, header: header, last: header})
	t.current = &t.tables[len(t.tables)-1]
	t.inOtherTable = false
}

func (p *parser) readHeaderlessRows(rows []int) {
	if len(rows) == 0 {
		return
	}
	if len(p.tables) == 0 || p.tables[0].columns[0] != date {
		p.tables = slices.Insert(p.tables, 0, lessonTable{columns: defaultColumns, header: -1})
	}
	for _, i := range rows {
		p.readRow(&p.tables[0], i)
	}
}
