package lessons

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// splitRow splits a line at its unescaped pipes. Cells keep their spaces, so that they can be joined again.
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

// fitCells returns at most one cell for each column. If there are too many, it joins the cells that were split by an
// unescaped pipe in the text.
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
	if !strings.Contains(line, "`") || hasUnclosed(line, "`") {
		return cells
	}
	protected := splitRow(line, true)
	if len(protected) >= width || len(protected) >= minLooseCells && !isOrigin(cells[len(cells)-1]) {
		return protected
	}
	return cells
}

func hasUnclosed(s, quote string) bool { return strings.Count(s, quote)%2 == 1 }

// omitsDate reports whether a row is one cell short and starts with prose where the date should be.
func omitsDate(cells []string, columns []role) bool {
	const maxDate = 24
	oneShort := len(cells) > 1 && len(cells) == len(columns)-1
	return oneShort && columns[0] == date && len(cells[0]) > maxDate && !cellDate(cells[0]).found()
}

func isOrigin(cell string) bool {
	key := text.Key(cell)
	return key == "prompt" || key == "infra"
}

// strayPipe returns the index of the cell whose closing pipe is most likely part of the text.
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

// strayScore is higher the more the pipe between two cells looks like part of the text.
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
	if strings.Count(left, "(") > strings.Count(left, ")") || hasUnclosed(left, `"`) || hasUnclosed(left, "`") {
		score += enclosed
	}
	return score
}
