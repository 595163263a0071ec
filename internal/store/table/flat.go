package table

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
)

// Formats are the file endings that Encode and Decode know.
var Formats = []string{"arrow", "jsonl", "csv"}

// Encode writes rows without lists in one of the Formats.
func (s Schema[T]) Encode(format string, rows []*T) ([]byte, error) {
	switch format {
	case "csv":
		return s.encodeCSV(rows)
	case "jsonl":
		return s.encodeLines(rows)
	}
	return EncodeIPC(s.Batch(rows))
}

// Decode reads what Encode wrote. name is for messages.
func (s Schema[T]) Decode(format, name string, data []byte) ([]T, error) {
	switch format {
	case "csv":
		return s.decodeCSV(name, text.Decode(data))
	case "jsonl":
		return s.decodeLines(name, text.Decode(data))
	}
	batch, err := DecodeIPC(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s.Rows(batch)
}

// A spreadsheet runs a cell that starts with one of these; an apostrophe before it keeps it text.
const formulaStarts = "=+-@\t\r\n'"

func (s Schema[T]) encodeCSV(rows []*T) ([]byte, error) {
	out := bytes.NewBufferString("\ufeff") // without it Excel misreads accents
	writer := csv.NewWriter(out)
	cells := make([]string, len(s))
	for i, column := range s {
		cells[i] = column.name
	}
	err := writer.Write(cells)
	for _, row := range rows {
		for i, column := range s {
			cell := column.format(row)
			if start := strings.TrimLeft(cell, " "); column.kind.ID() == arrow.STRING && start != "" && strings.ContainsAny(start[:1], formulaStarts) {
				cell = "'" + cell
			}
			cells[i] = cell
		}
		err = errors.Join(err, writer.Write(cells))
	}
	writer.Flush()
	return out.Bytes(), errors.Join(err, writer.Error())
}

func (s Schema[T]) decodeCSV(name, content string) ([]T, error) {
	reader := csv.NewReader(strings.NewReader(content))
	if header, _, _ := strings.Cut(content, "\n"); !strings.Contains(header, ",") {
		reader.Comma = ';' // saved again by a Brazilian spreadsheet
	}
	header, err := reader.Read()
	if err != nil || !slices.Contains(header, s[0].name) {
		return nil, text.Warning{File: name, Line: 1, Message: "the header has no column " + s[0].name}
	}
	var rows []T
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		var row T
		for i, cell := range cells {
			if column := s.column(header[i]); column != nil && cell != "" {
				if err := column.parse(&row, strings.TrimPrefix(cell, "'")); err != nil {
					line, _ := reader.FieldPos(i)
					return nil, text.Warning{File: name, Line: line, Message: err.Error()}
				}
			}
		}
		rows = append(rows, row)
	}
}

func (s Schema[T]) encodeLines(rows []*T) ([]byte, error) {
	var out bytes.Buffer
	for _, row := range rows {
		separator := "{"
		for _, column := range s {
			cell := []byte(column.format(row))
			if column.kind.ID() == arrow.STRING {
				var err error
				if cell, err = json.Marshal(string(cell)); err != nil {
					return nil, err
				}
			}
			fmt.Fprintf(&out, "%s%q:%s", separator, column.name, cell)
			separator = ","
		}
		out.WriteString("}\n")
	}
	return out.Bytes(), nil
}

func (s Schema[T]) decodeLines(name, content string) ([]T, error) {
	var rows []T
	for i, line := range strings.Split(content, "\n") {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		var row T
		var err error
		scanner := jsonscan.New([]byte(line))
		scanner.Object(func(key []byte) {
			if column, value := s.column(string(key)), scanner.Value(); column != nil && value.IsString() {
				err = errors.Join(err, column.parse(&row, value.Text()))
			} else if column != nil && value.Present() {
				err = errors.Join(err, column.parse(&row, string(value)))
			}
		})
		if scanner.Failed() || line[0] != '{' {
			err = errors.New("not a complete JSON object")
		}
		if err != nil {
			return nil, text.Warning{File: name, Line: i + 1, Message: err.Error()}
		}
		rows = append(rows, row)
	}
	return rows, nil
}
