package table

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
)

// String is a text column.
func String[T any, S ~string](name string, field func(*T) *S) Column[T] {
	get := func(row *T) string { return string(*field(row)) }
	set := func(row *T, v string) { *field(row) = S(v) }
	return Derived(name, get, set)
}

// Label is a text column with few different values. The rows that are read share one copy of each value, which saves
// about 6% of the memory of a run over a stored history.
func Label[T any, S ~string](name string, field func(*T) *S) Column[T] {
	column := String(name, field)
	column.reader = func(from arrow.Array) (reader[T], error) {
		values, err := valuesOf[string](from, name, column.kind)
		var last S
		copies := map[string]S{}
		return func(rows []T, first int) {
			for i := range rows {
				if value := values.Value(first + i); value != string(last) {
					last = copies[value]
					if string(last) != value {
						last = S(strings.Clone(value))
						copies[string(last)] = last
					}
				}
				*field(&rows[i]) = last
			}
		}, err
	}
	return column
}

// Derived is a text column that is read and written through functions, instead of one field.
func Derived[T any](name string, get func(*T) string, set func(*T, string)) Column[T] {
	return scalar[T, string]{
		name:     name,
		kind:     arrow.BinaryTypes.String,
		get:      get,
		set:      set,
		fromText: func(s string) (string, error) { return s, nil },
		pack:     packTexts[T],
	}.column()
}

// Int is a 64-bit column. Unsigned values keep their bits.
func Int[T any, N ~int | ~int64 | ~uint64](name string, field func(*T) *N) Column[T] {
	return scalar[T, int64]{
		name:     name,
		kind:     arrow.PrimitiveTypes.Int64,
		get:      func(row *T) int64 { return int64(*field(row)) },
		set:      func(row *T, v int64) { *field(row) = N(v) },
		fromText: func(s string) (int64, error) { return strconv.ParseInt(s, 10, 64) },
		pack:     packInts[T],
	}.column()
}

// Bool is a yes-or-no column.
func Bool[T any](name string, field func(*T) *bool) Column[T] {
	return scalar[T, bool]{
		name:     name,
		kind:     arrow.FixedWidthTypes.Boolean,
		get:      func(row *T) bool { return *field(row) },
		set:      func(row *T, v bool) { *field(row) = v },
		fromText: strconv.ParseBool,
		pack:     packBools[T],
	}.column()
}

// A scalar is a column with one V in each row.
type scalar[T, V any] struct {
	name     string
	kind     arrow.DataType
	get      func(*T) V
	set      func(*T, V)
	fromText func(string) (V, error)
	pack     func([]*T, func(*T) V) arrow.ArrayData
}

type arrayOf[V any] interface{ Value(int) V }

func (s scalar[T, V]) column() Column[T] {
	return Column[T]{name: s.name, kind: s.kind, write: s.write, reader: s.reader, format: s.format, parse: s.parse}
}

func (s scalar[T, V]) write(rows []*T) arrow.ArrayData { return s.pack(rows, s.get) }

func (s scalar[T, V]) reader(from arrow.Array) (reader[T], error) {
	values, err := valuesOf[V](from, s.name, s.kind)
	return func(rows []T, first int) {
		for i := range rows {
			s.set(&rows[i], values.Value(first+i))
		}
	}, err
}

func valuesOf[V any](from arrow.Array, column string, kind arrow.DataType) (arrayOf[V], error) {
	values, ok := from.(arrayOf[V])
	if !ok {
		return nil, fmt.Errorf("column %s is %s, not %s", column, from.DataType(), kind)
	}
	return values, nil
}

func (s scalar[T, V]) format(row *T) string { return fmt.Sprint(s.get(row)) }

func (s scalar[T, V]) parse(row *T, cell string) error {
	value, err := s.fromText(cell)
	if err != nil {
		return fmt.Errorf("column %s: %q is not a valid %s", s.name, cell, s.kind)
	}
	s.set(row, value)
	return nil
}
