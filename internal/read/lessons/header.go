package lessons

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// headerRoles returns the role of each column if the cells are the header of a table of lessons, or else nil.
func headerRoles(cells []string) []role {
	columns := namedColumns(cells)
	if columns == nil || slices.Contains(columns, problem) {
		return columns
	}
	at := fallbackProblemColumn(cells, columns)
	if at < 0 {
		return nil
	}
	columns[at] = problem
	return columns
}

// namedColumns returns each cell's role, or nil if the cells are not column names.
func namedColumns(cells []string) []role {
	const maxName, minKnown = 60, 2
	var columns []role
	known := 0
	for _, cell := range cells {
		r := labelRole(cell, 3)
		if r == origin && len(columns) > 0 && columns[len(columns)-1] == origin {
			continue // "prompt | infra" is one column with an unescaped pipe
		}
		if r == date && slices.Contains(columns, date) {
			r = bookkeeping
		}
		if len(cell) > maxName || cellDate(cell).found() {
			return nil
		}
		columns = append(columns, r)
		if r != noRole {
			known++
		}
	}
	if known < minKnown {
		return nil
	}
	return columns
}

// fallbackProblemColumn returns the column to use as the problem when none has that role, or -1.
func fallbackProblemColumn(cells []string, columns []role) int {
	at := slices.Index(columns, rule)
	if at < 0 && slices.Contains(columns, fix) {
		at = slices.IndexFunc(columns, func(r role) bool { return r == context || r == cause || r == noRole })
	}
	if at < 0 && slices.Contains(columns, date) {
		// A dated table of titles is only an index of the sections below, so a title column does not count.
		at = slices.IndexFunc(cells[:len(columns)], func(cell string) bool {
			return roleOf(cell, 1) == context && !strings.HasPrefix(text.Key(cell), "tit")
		})
	}
	return at
}
