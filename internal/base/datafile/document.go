package datafile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/tailscale/hujson"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
)

// Document is a user's JSON file being edited. Its order, spacing, comments, encoding and unknown keys stay
// as they were.
type Document struct {
	Path     string
	Original []byte // nil if the file does not exist
	root     hujson.Value
	before   string
	source   text.Original
}

// EditJSON reads a file, or starts from empty if it is missing or blank.
// It refuses invalid JSON, and text that could not be saved again as it was.
func EditJSON(path, empty string) (*Document, error) { return edit(path, empty, false) }

// EditCommentedJSON is EditJSON for a file whose owner allows comments.
func EditCommentedJSON(path, empty string) (*Document, error) { return edit(path, empty, true) }

func edit(path, empty string, comments bool) (*Document, error) {
	data, err := fsx.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	source, err := text.Exact(path, data)
	if err != nil {
		return nil, err
	}
	d := &Document{Path: path, Original: data, before: source.Content, source: source}
	if strings.TrimSpace(d.before) == "" {
		d.before = empty + "\n"
	}
	if err := DecodeJSON(path, d.before, new(json.RawMessage)); err != nil && !comments {
		return nil, err
	}
	return d, d.parse()
}

// parse refuses a comma after the last child, which hujson accepts and the file's owner does not.
func (d *Document) parse() (err error) {
	d.root, err = hujson.Parse([]byte(d.before + "\n")) // hujson wants a last comment's line to end
	if err != nil {
		fault := text.Warning{File: d.Path}
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d", &fault.Line)
		fault.Message = fmt.Sprint("not valid JSON: ", errors.Unwrap(err))
		return fault
	}
	d.root.AfterExtra = bytes.TrimSuffix(d.root.AfterExtra, []byte("\n"))
	for value := range d.root.All() {
		if children := childrenOf(value); len(children) > 0 && children[len(children)-1].value.AfterExtra != nil {
			line := text.LineAt(d.before, value.EndOffset-1)
			return text.Warning{File: d.Path, Line: line, Message: "not valid JSON: a comma before the closing bracket"}
		}
	}
	return nil
}

// Clone returns a copy that can be edited apart.
func (d *Document) Clone() *Document {
	clone := *d
	clone.root = d.root.Clone()
	return &clone
}

// Changed reports whether there is anything to save.
func (d *Document) Changed() bool { return d.root.String() != d.before }

// Text returns the document as it stands, with blanks for any comments.
func (d *Document) Text() string { return string(standard(d.root)) }

func standard(value hujson.Value) []byte {
	if !value.IsStandard() {
		value = value.Clone()
		value.Standardize()
	}
	return value.Pack()
}

// Save writes the document if it changed.
func (d *Document) Save(mode fs.FileMode) error {
	if !d.Changed() {
		return nil
	}
	data, err := d.source.Encode(d.root.String())
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", d.Path, err)
	}
	return fsx.Write(d.Path, data, mode)
}
