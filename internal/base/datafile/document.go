package datafile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
)

// Document is a valid JSON file being edited.
type Document struct {
	Path     string
	Original []byte // nil if the file does not exist
	content  string
	before   string
	source   text.Original
	comments bool // it may have some, and they are kept
}

// EditJSON reads a file, or starts from empty if it is missing or blank.
// It refuses invalid JSON, and text that could not be saved again as it was.
func EditJSON(path, empty string) (*Document, error) { return read(path, empty, false) }

// EditCommentedJSON is Open for a file whose owner allows comments.
func EditCommentedJSON(path, empty string) (*Document, error) { return read(path, empty, true) }

func read(path, empty string, comments bool) (*Document, error) {
	data, err := fsx.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	source, err := text.Exact(path, data)
	if err != nil {
		return nil, err
	}
	d := &Document{Path: path, Original: data, content: source.Content, source: source, comments: comments}
	if strings.TrimSpace(d.content) == "" {
		d.content = empty + "\n"
	}
	d.before = d.content
	return d, DecodeJSON(path, d.Text(), new(json.RawMessage))
}

// Changed reports whether there is anything to save.
func (d *Document) Changed() bool { return d.content != d.before }

// Text returns the document as it stands, with blanks for any comments.
func (d *Document) Text() string {
	if d.comments {
		return withoutComments(d.content)
	}
	return d.content
}

// Save writes the document if it changed.
func (d *Document) Save(mode fs.FileMode) error {
	if !d.Changed() {
		return nil
	}
	data, err := d.source.Encode(d.content)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", d.Path, err)
	}
	return fsx.Write(d.Path, data, mode)
}
