package table

import (
	"fmt"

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
		return s.decodeCSV(name, text.DecodeProse(data)) // a spreadsheet may have saved it in its own encoding
	case "jsonl":
		return s.decodeLines(name, text.Decode(data))
	}
	batch, err := DecodeIPC(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s.Rows(batch)
}
