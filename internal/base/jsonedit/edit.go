// Package jsonedit changes a user's JSON file by splicing text, so that its
// order, spacing, encoding and unknown keys stay as they were.
package jsonedit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
)

// Document is a valid JSON file being edited.
type Document struct {
	Path     string
	Original []byte // nil if the file does not exist
	content  string
	before   string
	source   text.Original
}

// Open reads a file, or starts from empty if it is missing or blank.
// It refuses invalid JSON, and text that could not be saved again as it was.
func Open(path, empty string) (*Document, error) {
	data, err := fsx.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	source, err := text.Exact(path, data)
	if err != nil {
		return nil, err
	}
	d := &Document{Path: path, Original: data, content: source.Content, source: source}
	if strings.TrimSpace(d.content) == "" {
		d.content = empty + "\n"
	}
	d.before = d.content
	return d, datafile.DecodeJSON(path, d.content, new(json.RawMessage))
}

// Changed reports whether there is anything to save.
func (d *Document) Changed() bool { return d.content != d.before }

// Text returns the document as it stands.
func (d *Document) Text() string { return d.content }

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

// Node is a value in a document. Any edit makes all nodes stale.
type Node struct {
	Key   string
	Value jsonscan.Value
	start int // of its key, if it has one
	at    int // of its value
}

func (n Node) end() int { return n.at + len(n.Value) }

// Root returns the top value.
func (d *Document) Root() Node {
	s := jsonscan.New([]byte(d.content))
	s.Peek()
	at := s.Offset()
	return Node{Value: s.Value(), start: at, at: at}
}

// Children returns an object's members or an array's elements.
func (n Node) Children() []Node {
	var all []Node
	s := jsonscan.New(n.Value)
	if n.Value.IsArray() {
		s.Array(func() {
			at := n.at + s.Offset()
			all = append(all, Node{Value: s.Value(), start: at, at: at})
		})
		return all
	}
	s.Object(func(key []byte) {
		at := s.Offset()
		keyEnd := bytes.LastIndexByte(n.Value[:at], '"')
		all = append(all, Node{Key: jsonscan.Unescape(key), Value: s.Value(), start: n.at + keyEnd - len(key) - 1, at: n.at + at})
	})
	return all
}

// Get returns the member that a decoder would take: the last of that name. Its Value is nil if there is none.
func (n Node) Get(key string) (found Node) {
	for _, child := range n.Children() {
		if child.Key == key {
			found = child
		}
	}
	return found
}

// indentAt returns the blanks that open the line of an offset.
func (d *Document) indentAt(offset int) string {
	line := d.content[strings.LastIndexByte(d.content[:offset], '\n')+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// Append adds valid JSON as the last member of an object, or with no key as the
// last element of an array, in the style of what is around it.
func (d *Document) Append(parent Node, key string, value []byte) error {
	step, eol := "  ", text.LineEnd(d.content)
	if top := d.Root().Children(); len(top) > 0 && d.indentAt(top[0].start) != "" {
		step = d.indentAt(top[0].start)
	}
	outer := d.indentAt(parent.start)
	from, to, indent := parent.at+1, parent.end()-1, outer+step
	before, after := eol+indent, eol+outer
	if children := parent.Children(); len(children) > 0 {
		last := children[len(children)-1]
		from, to, indent = last.end(), last.end(), d.indentAt(last.start)
		if before, after = ","+eol+indent, ""; !strings.Contains(d.content[parent.at:children[0].start], "\n") {
			before = ", "
		}
	}
	var formatted bytes.Buffer
	err := json.Indent(&formatted, bytes.TrimSpace(value), indent, step)
	if before == ", " {
		formatted.Reset()
		err = json.Compact(&formatted, value)
	}
	if err != nil {
		return err
	}
	if key != "" {
		before += `"` + key + `": `
	}
	d.content = d.content[:from] + before + strings.ReplaceAll(formatted.String(), "\n", eol) + after + d.content[to:]
	return nil
}

// Add appends a value to a document that is a list.
func Add[T any](d *Document, value T) error {
	encoded, err := datafile.EncodeJSON(value)
	if err != nil {
		return err
	}
	return d.Append(d.Root(), "", encoded)
}

// Replace puts other JSON in a node's place.
func (d *Document) Replace(n Node, value string) {
	d.content = d.content[:n.at] + value + d.content[n.end():]
}

// Remove takes a child out of its parent, undoing an Append exactly.
func (d *Document) Remove(parent, child Node) {
	children := parent.Children()
	from, to := parent.at+1, parent.end()-1
	for i, sibling := range children {
		switch {
		case sibling.at != child.at:
		case i > 0:
			from, to = children[i-1].end(), child.end()
		case len(children) > 1:
			from, to = child.start, children[1].start
		}
	}
	d.content = d.content[:from] + d.content[to:]
}
