package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

const (
	byteOrderMark = "\ufeff" // without it Excel misreads accents
	// A spreadsheet runs a cell that starts with one of these; an apostrophe before it keeps it text.
	formulaStarts = "=+-@\t\r\n'"
	keepAsText    = "'"
)

func (s Schema[T]) encodeCSV(rows []*T) ([]byte, error) {
	out := bytes.NewBufferString(byteOrderMark)
	writer := csv.NewWriter(out)
	cells := make([]string, len(s))
	for i, column := range s {
		cells[i] = column.name
	}
	if err := writer.Write(cells); err != nil {
		return nil, err
	}
	for _, row := range rows {
		for i := range s {
			cells[i] = s[i].csvCell(row)
		}
		if err := writer.Write(cells); err != nil {
			return nil, err
		}
	}
	writer.Flush()
	return out.Bytes(), writer.Error()
}

func (c *Column[T]) csvCell(row *T) string {
	cell := c.format(row)
	if c.isText() && looksLikeFormula(cell) {
		return keepAsText + cell
	}
	return cell
}

func looksLikeFormula(cell string) bool {
	cell = strings.TrimLeft(cell, " ")
	return cell != "" && strings.IndexByte(formulaStarts, cell[0]) >= 0
}

func (s Schema[T]) decodeCSV(name, content string) ([]T, error) {
	reader := csv.NewReader(strings.NewReader(content))
	reader.Comma = separatorOf(content)
	header, err := reader.Read()
	if err != nil || !slices.Contains(header, s[0].name) {
		return nil, text.Warning{File: name, Line: 1, Message: "the header has no column " + s[0].name}
	}
	var rows []T
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		var row T
		for i, cell := range cells {
			if err := s.parseCell(&row, header[i], cell); err != nil {
				line, _ := reader.FieldPos(i)
				return nil, text.Warning{File: name, Line: line, Message: err.Error()}
			}
		}
		rows = append(rows, row)
	}
}

func separatorOf(content string) rune {
	header, _, _ := strings.Cut(content, "\n")
	if strings.Contains(header, ",") {
		return ','
	}
	return ';' // saved again by a Brazilian spreadsheet
}

func (s Schema[T]) parseCell(row *T, heading, cell string) error {
	column := s.column(heading)
	if column == nil || cell == "" {
		return nil
	}
	return column.parse(row, strings.TrimPrefix(cell, keepAsText))
}
