// Package table maps Go structs to Arrow batches, CSV and JSON lines, from one
// list of columns. A column that a file lacks reads as zero, which is how old
// stores open in new versions.
package table

import (
	"fmt"
	"strconv"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

// Column is one field of T.
type Column[T any] struct {
	name  string
	kind  arrow.DataType
	write func(array.Builder, []*T)
	read  func(arrow.Array, []T) error
	// The text forms; nil for lists.
	format func(*T) string
	parse  func(*T, string) error
}

// Schema is the columns of T.
type Schema[T any] []Column[T]

type builderOf[V any] interface {
	Append(V)
	Reserve(int)
}

type arrayOf[V any] interface{ Value(int) V }

func scalar[T, V any](name string, kind arrow.DataType, get func(*T) V, set func(*T, V), parse func(string) (V, error)) Column[T] {
	return Column[T]{
		name: name, kind: kind,
		write: func(into array.Builder, rows []*T) {
			builder := into.(builderOf[V]) //nolint:errcheck // built from kind
			builder.Reserve(len(rows))
			if texts, ok := into.(*array.StringBuilder); ok {
				size := 0
				for _, row := range rows {
					size += len(any(get(row)).(string)) //nolint:errcheck // a string builder takes strings
				}
				texts.ReserveData(size)
			}
			for _, row := range rows {
				builder.Append(get(row))
			}
		},
		read: func(from arrow.Array, rows []T) error {
			values, ok := from.(arrayOf[V])
			if !ok {
				return fmt.Errorf("column %s is %s, not %s", name, from.DataType(), kind)
			}
			for i := range rows {
				set(&rows[i], values.Value(i))
			}
			return nil
		},
		format: func(row *T) string { return fmt.Sprint(get(row)) },
		parse: func(row *T, cell string) error {
			value, err := parse(cell)
			if err != nil {
				return fmt.Errorf("column %s: %q is not a valid %s", name, cell, kind)
			}
			set(row, value)
			return nil
		},
	}
}

// String is a text column.
func String[T any, S ~string](name string, field func(*T) *S) Column[T] {
	return Derived(name, func(row *T) string { return string(*field(row)) }, func(row *T, v string) { *field(row) = S(v) })
}

// Derived is a text column that is not one field.
func Derived[T any](name string, get func(*T) string, set func(*T, string)) Column[T] {
	return scalar(name, arrow.BinaryTypes.String, get, set, func(s string) (string, error) { return s, nil })
}

// Int is a 64-bit column. Unsigned values keep their bits.
func Int[T any, N ~int | ~int64 | ~uint64](name string, field func(*T) *N) Column[T] {
	return scalar(name, arrow.PrimitiveTypes.Int64, func(row *T) int64 { return int64(*field(row)) }, func(row *T, v int64) { *field(row) = N(v) },
		func(s string) (int64, error) { return strconv.ParseInt(s, 10, 64) })
}

// Bool is a yes-or-no column.
func Bool[T any](name string, field func(*T) *bool) Column[T] {
	return scalar(name, arrow.FixedWidthTypes.Boolean, func(row *T) bool { return *field(row) }, func(row *T, v bool) { *field(row) = v }, strconv.ParseBool)
}

// List is a column of nested rows. Only Arrow can hold it.
func List[T, E any](name string, field func(*T) *[]E, element Schema[E]) Column[T] {
	return Column[T]{
		name: name, kind: arrow.ListOf(arrow.StructOf(element.fields()...)),
		write: func(into array.Builder, rows []*T) {
			list := into.(*array.ListBuilder)                     //nolint:errcheck // built from kind
			structs := list.ValueBuilder().(*array.StructBuilder) //nolint:errcheck // built from kind
			var all []*E
			offsets, valid := make([]int32, len(rows)), make([]bool, len(rows))
			for i, row := range rows {
				offsets[i], valid[i] = int32(len(all)), true
				for j := range *field(row) {
					all = append(all, &(*field(row))[j])
				}
			}
			list.AppendValues(offsets, valid)
			for range all {
				structs.Append(true)
			}
			for i, column := range element {
				column.write(structs.FieldBuilder(i), all)
			}
		},
		read: func(from arrow.Array, rows []T) error {
			list, ok := from.(*array.List)
			if !ok {
				return fmt.Errorf("column %s is not a list", name)
			}
			structs, ok := list.ListValues().(*array.Struct)
			if !ok {
				return fmt.Errorf("column %s is not a list of rows", name)
			}
			fields := structs.DataType().(*arrow.StructType).Fields() //nolint:errcheck // the type of every Struct
			all, err := element.read(fields, structs.Field, structs.Len())
			for i := 0; err == nil && i < len(rows); i++ {
				if start, end := list.ValueOffsets(i); end > start {
					*field(&rows[i]) = all[start:end:end]
				}
			}
			return err
		},
	}
}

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
	return s.read(batch.Schema().Fields(), batch.Column, int(batch.NumRows()))
}

func (s Schema[T]) read(fields []arrow.Field, values func(int) arrow.Array, count int) ([]T, error) {
	rows := make([]T, count)
	for i, field := range fields {
		if column := s.column(field.Name); column != nil {
			if err := column.read(values(i), rows); err != nil {
				return nil, err
			}
		}
	}
	return rows, nil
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
