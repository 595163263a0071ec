package lessons

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// splitRow cuts at the pipes that are not escaped. Cells keep their blanks, so
// that pieces can be put back together.
func splitRow(line string, protectCode bool) []string {
	line = strings.TrimPrefix(strings.TrimSpace(line), "|")
	var cells []string
	start := 0
	inCode := false
	for i := 0; i < len(line); i++ {
		switch {
		case line[i] == '\\' && strings.HasPrefix(line[i+1:], "|"):
			i++
		case line[i] == '`' && protectCode:
			inCode = !inCode
		case line[i] == '|' && !inCode:
			cells = append(cells, line[start:i])
			start = i + 1
		}
	}
	if start < len(line) {
		cells = append(cells, line[start:])
	}
	return cells
}

// fitCells returns at most one cell for each column. The pieces of a bare pipe
// go back together, since the first and last columns are safe.
func fitCells(line string, columns []role) []string {
	cells := splitAroundCode(line, len(columns))
	for len(cells) > len(columns) && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	for len(cells) > len(columns) {
		at := strayPipe(cells, columns)
		cells = slices.Replace(cells, at, at+2, cells[at]+"|"+cells[at+1])
	}
	if omitsDate(cells, columns) {
		cells = slices.Insert(cells, 0, "")
	}
	return cells
}

// splitAroundCode keeps the pipes inside code spans, unless that leaves too few cells.
func splitAroundCode(line string, width int) []string {
	cells := splitRow(line, false)
	if !strings.Contains(line, "`") || leavesOpen(line, "`") {
		return cells
	}
	protected := splitRow(line, true)
	if len(protected) >= width || len(protected) >= minLooseCells && !isOrigin(cells[len(cells)-1]) {
		return protected
	}
	return cells
}

func leavesOpen(s, quote string) bool { return strings.Count(s, quote)%2 == 1 }

// omitsDate spots a row one cell short that starts with prose where the date should be.
func omitsDate(cells []string, columns []role) bool {
	const maxDate = 24
	oneShort := len(cells) > 1 && len(cells) == len(columns)-1
	return oneShort && columns[0] == date && len(cells[0]) > maxDate && !cellDate(cells[0]).found()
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
		if score := strayScore(cells[at], cells[at+1]); score > bestScore {
			best, bestScore = at, score
		}
	}
	return best
}

// strayScore adds up the signs that the pipe between two pieces is text.
func strayScore(left, right string) int {
	const beforeFilter, unspaced, enclosed = 1, 2, 3
	const filters = text.List("grep head tail tee sort wc xargs jq sed awk sh bash")
	score := 0
	if word, _, _ := strings.Cut(strings.TrimSpace(right), " "); filters.Has(word) {
		score += beforeFilter
	}
	if strings.TrimSpace(left) == "" || !strings.HasSuffix(left, " ") || !strings.HasPrefix(right, " ") {
		score += unspaced
	}
	if strings.Count(left, "(") > strings.Count(left, ")") || leavesOpen(left, `"`) || leavesOpen(left, "`") {
		score += enclosed
	}
	return score
}
