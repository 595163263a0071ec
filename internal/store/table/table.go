// Package table maps Go structs to Arrow batches, CSV and JSON lines, from one
// list of columns. A column that a file lacks reads as zero, which is how old
// stores open in new versions.
package table

import (
	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
)

// Column is one field of T.
type Column[T any] struct {
	name   string
	kind   arrow.DataType
	write  func([]*T) arrow.ArrayData
	reader func(arrow.Array) (reader[T], error)
	// The text forms; nil for lists.
	format func(*T) string
	parse  func(*T, string) error
}

// A reader fills rows from a batch, starting at the batch's row number first.
type reader[T any] func(rows []T, first int)

func (c *Column[T]) isText() bool { return c.kind.ID() == arrow.STRING }

// Schema is the columns of T.
type Schema[T any] []Column[T]

func (s Schema[T]) fields() []arrow.Field {
	fields := make([]arrow.Field, len(s))
	for i, column := range s {
		fields[i] = arrow.Field{Name: column.name, Type: column.kind}
	}
	return fields
}

// Batch turns rows into columns.
func (s Schema[T]) Batch(rows []*T) arrow.Record {
	var arrays []arrow.Array
	for _, data := range s.columns(rows) {
		arrays = append(arrays, array.MakeFromData(data))
	}
	return array.NewRecord(arrow.NewSchema(s.fields(), nil), arrays, int64(len(rows)))
}

func (s Schema[T]) columns(rows []*T) []arrow.ArrayData {
	all := make([]arrow.ArrayData, len(s))
	for i, column := range s {
		all[i] = column.write(rows)
	}
	return all
}

// Rows turns columns into rows. Their strings share the batch's memory.
func (s Schema[T]) Rows(batch arrow.Record) ([]T, error) {
	read, err := s.reader(batch.Schema().Fields(), batch.Column)
	if err != nil {
		return nil, err
	}
	rows := make([]T, batch.NumRows())
	read(rows, 0)
	return rows, nil
}

func (s Schema[T]) reader(fields []arrow.Field, values func(int) arrow.Array) (reader[T], error) {
	var columns []reader[T]
	for i, field := range fields {
		if column := s.column(field.Name); column != nil {
			read, err := column.reader(values(i))
			if err != nil {
				return nil, err
			}
			columns = append(columns, read)
		}
	}
	return func(rows []T, first int) {
		for _, read := range columns {
			read(rows, first)
		}
	}, nil
}

func (s Schema[T]) column(name string) *Column[T] {
	for i := range s {
		if s[i].name == name {
			return &s[i]
		}
	}
	return nil
}

// Pointers returns the address of each row.
func Pointers[T any](rows []T) []*T {
	all := make([]*T, len(rows))
	for i := range rows {
		all[i] = &rows[i]
	}
	return all
}
