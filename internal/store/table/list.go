package table

import (
	"fmt"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
)

// List is a column of nested rows. Only Arrow can hold it.
func List[T, E any](name string, field func(*T) *[]E, element Schema[E]) Column[T] {
	l := list[T, E]{name: name, field: field, element: element}
	kind := arrow.ListOf(arrow.StructOf(element.fields()...))
	return Column[T]{name: name, kind: kind, write: l.write, read: l.read}
}

// A list keeps the elements of all its rows in one run, and where each row's share of them starts.
type list[T, E any] struct {
	name    string
	field   func(*T) *[]E
	element Schema[E]
}

func (l list[T, E]) write(into array.Builder, rows []*T) {
	lists := into.(*array.ListBuilder)                     //nolint:errcheck // built from kind
	structs := lists.ValueBuilder().(*array.StructBuilder) //nolint:errcheck // built from kind
	var all []*E
	starts := make([]int32, len(rows))
	valid := make([]bool, len(rows))
	for i, row := range rows {
		starts[i] = int32(len(all))
		valid[i] = true
		elements := *l.field(row)
		for j := range elements {
			all = append(all, &elements[j])
		}
	}
	lists.AppendValues(starts, valid)
	for range all {
		structs.Append(true)
	}
	for i, column := range l.element {
		column.write(structs.FieldBuilder(i), all)
	}
}

func (l list[T, E]) read(from arrow.Array, rows []T) error {
	lists, ok := from.(*array.List)
	if !ok {
		return fmt.Errorf("column %s is not a list", l.name)
	}
	structs, ok := lists.ListValues().(*array.Struct)
	if !ok {
		return fmt.Errorf("column %s is not a list of rows", l.name)
	}
	fields := structs.DataType().(*arrow.StructType).Fields() //nolint:errcheck // the type of every Struct
	all, err := l.element.read(fields, structs.Field, structs.Len())
	if err != nil {
		return err
	}
	for i := range rows {
		start, end := lists.ValueOffsets(i)
		if end > start {
			*l.field(&rows[i]) = all[start:end:end] // capped, so that appending to one row spares the next
		}
	}
	return nil
}
