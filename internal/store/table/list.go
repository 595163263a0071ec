package table

import (
	"fmt"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
)

// List is a column of nested rows. Only Arrow can hold it.
func List[T, E any](name string, field func(*T) *[]E, element Schema[E]) Column[T] {
	l := list[T, E]{name: name, field: field, element: element, kind: arrow.StructOf(element.fields()...)}
	return Column[T]{name: name, kind: arrow.ListOf(l.kind), write: l.write, reader: l.reader}
}

// A list is a column that stores the elements of all rows in one array, with the offset of each row's elements.
type list[T, E any] struct {
	name    string
	field   func(*T) *[]E
	element Schema[E]
	kind    arrow.DataType // of an element
}

func (l list[T, E]) write(rows []*T) arrow.ArrayData {
	ends := make([]int32, len(rows)+1)
	for i, row := range rows {
		ends[i+1] = ends[i] + int32(len(*l.field(row)))
	}
	all := make([]*E, 0, ends[len(rows)])
	for _, row := range rows {
		elements := *l.field(row)
		for j := range elements {
			all = append(all, &elements[j])
		}
	}
	structs := packed(l.kind, len(all), l.element.columns(all))
	return packed(arrow.ListOf(l.kind), len(rows), []arrow.ArrayData{structs}, arrow.Int32Traits.CastToBytes(ends))
}

func (l list[T, E]) reader(from arrow.Array) (reader[T], error) {
	lists, ok := from.(*array.List)
	if !ok {
		return nil, fmt.Errorf("column %s is not a list", l.name)
	}
	structs, ok := lists.ListValues().(*array.Struct)
	if !ok {
		return nil, fmt.Errorf("column %s is not a list of rows", l.name)
	}
	fields := structs.DataType().(*arrow.StructType).Fields() //nolint:errcheck // the type of every Struct
	readElements, err := l.element.reader(fields, structs.Field)
	return func(rows []T, first int) {
		for i := range rows {
			if start, end := lists.ValueOffsets(first + i); end > start {
				elements := make([]E, end-start)
				readElements(elements, int(start))
				*l.field(&rows[i]) = elements
			}
		}
	}, err
}
