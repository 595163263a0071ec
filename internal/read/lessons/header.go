package lessons

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// headerRoles returns the columns of a header of lessons, or nil.
func headerRoles(cells []string) []role {
	columns := namedColumns(cells)
	if columns == nil || slices.Contains(columns, problem) {
		return columns
	}
	at := standInForProblem(cells, columns)
	if at < 0 {
		return nil
	}
	columns[at] = problem
	return columns
}

// namedColumns returns each cell's role, or nil if the cells are not names.
func namedColumns(cells []string) []role {
	const maxName, minKnown = 60, 2
	var columns []role
	known := 0
	for _, cell := range cells {
		r := labelRole(cell, 3)
		if r == origin && len(columns) > 0 && columns[len(columns)-1] == origin {
			continue // "prompt | infra" with its pipe bare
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

// standInForProblem picks the column that says what broke when none is named so, or -1.
func standInForProblem(cells []string, columns []role) int {
	at := slices.Index(columns, rule)
	if at < 0 && slices.Contains(columns, fix) {
		at = slices.IndexFunc(columns, func(r role) bool { return r == context || r == cause || r == noRole })
	}
	if at < 0 && slices.Contains(columns, date) {
		// A dated table of rules is a log; one of titles is an index of the sections below.
		at = slices.IndexFunc(cells[:len(columns)], func(cell string) bool {
			return roleOf(cell, 1) == context && !strings.HasPrefix(text.Key(cell), "tit")
		})
	}
	return at
}
