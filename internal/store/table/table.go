// Package table maps Go structs to Arrow batches, CSV and JSON lines, from one
// list of columns. A column that a file lacks reads as zero, which is how old
// stores open in new versions.
package table

import (
	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

// Column is one field of T.
type Column[T any] struct {
	name   string
	kind   arrow.DataType
	write  func(array.Builder, []*T)
	reader func(arrow.Array) (reader[T], error)
	// The text forms; nil for lists.
	format func(*T) string
	parse  func(*T, string) error
}

// A reader fills some rows from a batch, the first of them from the position given.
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
	builder := array.NewRecordBuilder(memory.DefaultAllocator, arrow.NewSchema(s.fields(), nil))
	defer builder.Release()
	for i, column := range s {
		column.write(builder.Field(i), rows)
	}
	return builder.NewRecord()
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
