package table

import (
	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/bitutil"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

// These functions fill Arrow's buffers directly. Arrow's builders take three times as long, about 3% of a first run.

func packTexts[T any](rows []*T, get func(*T) string) arrow.ArrayData {
	ends := make([]int32, len(rows)+1)
	for i, row := range rows {
		ends[i+1] = ends[i] + int32(len(get(row)))
	}
	texts := make([]byte, 0, ends[len(rows)])
	for _, row := range rows {
		texts = append(texts, get(row)...)
	}
	return packed(arrow.BinaryTypes.String, len(rows), nil, arrow.Int32Traits.CastToBytes(ends), texts)
}

func packInts[T any](rows []*T, get func(*T) int64) arrow.ArrayData {
	values := make([]int64, len(rows))
	for i, row := range rows {
		values[i] = get(row)
	}
	return packed(arrow.PrimitiveTypes.Int64, len(rows), nil, arrow.Int64Traits.CastToBytes(values))
}

func packBools[T any](rows []*T, get func(*T) bool) arrow.ArrayData {
	bits := make([]byte, bitutil.BytesForBits(int64(len(rows))))
	for i, row := range rows {
		bitutil.SetBitTo(bits, i, get(row))
	}
	return packed(arrow.FixedWidthTypes.Boolean, len(rows), nil, bits)
}

// packed makes an array with no nulls. contents are the buffers that follow the null bitmap.
func packed(kind arrow.DataType, length int, children []arrow.ArrayData, contents ...[]byte) arrow.ArrayData {
	buffers := []*memory.Buffer{nil}
	for _, content := range contents {
		buffers = append(buffers, memory.NewBufferBytes(content))
	}
	return array.NewData(kind, length, buffers, children, 0, 0)
}
