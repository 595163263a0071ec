package datafile

import (
	"bytes"
	"encoding/json"
	"strings"

	"jardim/internal/base/text"
)

// AddAll appends values as [Add] would one by one, but reads the document only twice.
func AddAll[T any](d *Document, values []T) error {
	if len(values) == 0 {
		return nil
	}
	if err := Add(d, values[0]); err != nil { // it settles the layout of an empty list
		return err
	}
	place := d.nextSlot(d.Root())
	step := d.indentStep()
	var added bytes.Buffer
	for _, value := range values[1:] {
		encoded, err := EncodeJSON(value)
		if err != nil {
			return err
		}
		added.WriteString(place.before)
		if place.inline {
			err = json.Compact(&added, encoded)
		} else {
			err = json.Indent(&added, bytes.TrimSpace(encoded), place.indent, step)
		}
		if err != nil {
			return err
		}
	}
	d.splice(place.from, place.to, strings.ReplaceAll(added.String(), "\n", text.LineEnd(d.content)))
	return nil
}
