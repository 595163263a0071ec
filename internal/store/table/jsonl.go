package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
)

func (s Schema[T]) encodeLines(rows []*T) ([]byte, error) {
	var out bytes.Buffer
	for _, row := range rows {
		separator := "{"
		for _, column := range s {
			value, err := column.jsonValue(row)
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(&out, "%s%q:%s", separator, column.name, value)
			separator = ","
		}
		out.WriteString("}\n")
	}
	return out.Bytes(), nil
}

func (c *Column[T]) jsonValue(row *T) ([]byte, error) {
	if c.isText() {
		return json.Marshal(c.format(row))
	}
	return []byte(c.format(row)), nil
}

func (s Schema[T]) decodeLines(name, content string) ([]T, error) {
	var rows []T
	for i, line := range strings.Split(content, "\n") {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		row, err := s.decodeLine(line)
		if err != nil {
			return nil, text.Warning{File: name, Line: i + 1, Message: err.Error()}
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func (s Schema[T]) decodeLine(line string) (T, error) {
	var row T
	var faults []error
	scanner := jsonscan.New([]byte(line))
	scanner.Object(func(key []byte) {
		if err := s.parseMember(&row, string(key), scanner.Value()); err != nil {
			faults = append(faults, err)
		}
	})
	if scanner.Failed() || line[0] != '{' {
		return row, errors.New("not a complete JSON object")
	}
	return row, errors.Join(faults...)
}

func (s Schema[T]) parseMember(row *T, key string, value jsonscan.Value) error {
	column := s.column(key)
	switch {
	case column == nil || !value.Present():
		return nil
	case value.IsString():
		return column.parse(row, value.Text())
	}
	return column.parse(row, string(value))
}
