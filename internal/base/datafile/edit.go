package datafile

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// Append adds valid JSON as the last member of an object, or with no key as the
// last element of an array, in the style of what is around it.
func (d *Document) Append(parent Node, key string, value []byte) error {
	place := d.nextSlot(parent)
	var formatted bytes.Buffer
	var err error
	if place.inline {
		err = json.Compact(&formatted, value)
	} else {
		err = json.Indent(&formatted, bytes.TrimSpace(value), place.indent, d.indentStep())
	}
	if err != nil {
		return err
	}
	if key != "" {
		place.before += `"` + key + `": `
	}
	added := place.before + formatted.String() + place.after
	d.splice(place.from, place.to, strings.ReplaceAll(added, "\n", text.LineEnd(d.content)))
	return nil
}

// slot is where a new last child goes, and how it is laid out.
type slot struct {
	from, to      int
	before, after string
	indent        string
	inline        bool
}

func (d *Document) nextSlot(parent Node) slot {
	children := parent.Children()
	if len(children) == 0 {
		outer := d.indentAt(parent.start)
		indent := outer + d.indentStep()
		return slot{
			from:   len(strings.TrimRight(d.content[:parent.end()-1], " \t\r\n")), // after any comment
			to:     parent.end() - 1,
			before: "\n" + indent,
			after:  "\n" + outer,
			indent: indent,
		}
	}
	last := children[len(children)-1]
	if opening := d.content[parent.at:children[0].start]; !strings.Contains(opening, "\n") {
		return slot{from: last.end(), to: last.end(), before: ", ", inline: true}
	}
	indent := d.indentAt(last.start)
	return slot{from: last.end(), to: last.end(), before: ",\n" + indent, indent: indent}
}

// indentStep returns one level of the document's indentation.
func (d *Document) indentStep() string {
	if top := d.Root().Children(); len(top) > 0 && d.indentAt(top[0].start) != "" {
		return d.indentAt(top[0].start)
	}
	return "  "
}

// indentAt returns the blanks that open the line of an offset.
func (d *Document) indentAt(offset int) string {
	line := d.content[strings.LastIndexByte(d.content[:offset], '\n')+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// Add appends a value to a document that is a list.
func Add[T any](d *Document, value T) error {
	encoded, err := EncodeJSON(value)
	if err != nil {
		return err
	}
	return d.Append(d.Root(), "", encoded)
}

// Replace puts other JSON in a node's place.
func (d *Document) Replace(n Node, value string) { d.splice(n.at, n.end(), value) }

// Remove takes a child out of its parent, undoing an Append exactly.
func (d *Document) Remove(parent, child Node) {
	at := slices.IndexFunc(parent.Children(), func(sibling Node) bool { return sibling.at == child.at })
	d.Rewrite(parent, map[int]string{at: ""})
}

// Rewrite gives some of a parent's children other JSON, by their position. With "" the child is removed.
func (d *Document) Rewrite(parent Node, values map[int]string) {
	children := parent.Children()
	firstKept := 0
	for value, listed := values[0]; listed && value == ""; value, listed = values[firstKept] {
		firstKept++
	}
	if firstKept > 0 && firstKept == len(children) {
		d.splice(parent.at+1, parent.end()-1, "")
		return
	}
	// From the end, so that the places of the others stay as they are.
	for i := len(children) - 1; i >= firstKept; i-- {
		switch value, listed := values[i]; {
		case value != "":
			d.Replace(children[i], value)
		case listed: // with the comma before it
			d.splice(children[i-1].end(), children[i].end(), "")
		}
	}
	if firstKept > 0 { // with the commas after them
		d.splice(children[0].start, children[firstKept].start, "")
	}
}

func (d *Document) splice(from, to int, with string) {
	if old := d.content[from:to]; d.comments && with == "" {
		with = commentsIn(old)
	}
	d.content = d.content[:from] + with + d.content[to:]
}
