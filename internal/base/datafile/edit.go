package datafile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"jardim/internal/base/text"
)

// Add appends values to a document that is a list.
func Add[T any](d *Document, values ...T) error {
	root := d.Root()
	for _, value := range values {
		encoded, err := EncodeJSON(value)
		if err == nil {
			err = d.Append(root, "", encoded)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Append adds valid JSON as the last member of an object, or with no key as the
// last element of an array, in the style of what is around it.
func (d *Document) Append(parent Node, key string, value []byte) error {
	step, eol := "  ", text.LineEnd(d.before)
	if top := childrenOf(&d.root); len(top) > 0 {
		step = cmp.Or(top[0].indentOr(""), step)
	}
	indent, isInline := parent.indent+step, false
	if siblings := childrenOf(parent.value); len(siblings) > 0 {
		indent = siblings[len(siblings)-1].indentOr(siblings[0].indentOr(indent))
		isInline = !bytes.Contains(*siblings[0].lead, []byte("\n"))
	} else {
		closing := closingOf(parent.value)
		*closing = hujson.Extra(strings.TrimRight(string(*closing), " \t\r\n") + eol + parent.indent)
	}

	var formatted bytes.Buffer
	lead, err := " ", json.Compact(&formatted, value)
	if !isInline && err == nil {
		formatted.Reset()
		lead, err = eol+indent, json.Indent(&formatted, bytes.TrimSpace(value), indent, step)
	}
	added, unparsed := hujson.Parse(bytes.ReplaceAll(formatted.Bytes(), []byte("\n"), []byte(eol)))
	if err := cmp.Or(err, unparsed); err != nil {
		return err
	}
	switch composite := parent.value.Value.(type) {
	case *hujson.Object:
		name := hujson.Value{BeforeExtra: hujson.Extra(lead), Value: hujson.String(key)}
		added.BeforeExtra = hujson.Extra(" ")
		composite.Members = append(composite.Members, hujson.ObjectMember{Name: name, Value: added})
	case *hujson.Array:
		added.BeforeExtra = hujson.Extra(lead)
		composite.Elements = append(composite.Elements, added)
	}
	return nil
}

// Replace puts other JSON in a node's place.
func (d *Document) Replace(n Node, value string) error {
	parsed, err := hujson.Parse([]byte(value))
	if err == nil {
		n.value.Value = parsed.Value
		n.value.BeforeExtra = slices.Concat(n.value.BeforeExtra, parsed.BeforeExtra)
	}
	return err
}

// Remove takes children out of their parent, undoing an Append exactly. Their comments stay.
func (d *Document) Remove(parent Node, removed ...Node) {
	for i, c := range slices.Backward(childrenOf(parent.value)) {
		if slices.ContainsFunc(removed, func(n Node) bool { return n.value == c.value }) {
			removeAt(parent.value, i)
		}
	}
}

func removeAt(parent *hujson.Value, i int) {
	children, closing := childrenOf(parent), closingOf(parent)
	comments := commentsIn(children[i])
	switch last := len(children) - 1; {
	case last == 0:
		*closing = slices.Concat(comments, withComment(*closing))
	case i == last: // hujson writes a comma after a last child that has blanks of its own
		*closing = slices.Concat(children[i-1].value.AfterExtra, comments, *closing)
		children[i-1].value.AfterExtra = nil
	case i == 0 && comments == nil && withComment(*children[1].lead) == nil:
		*children[1].lead = *children[0].lead
	default:
		*children[i+1].lead = slices.Concat(comments, *children[i+1].lead)
	}
	switch composite := parent.Value.(type) {
	case *hujson.Object:
		composite.Members = slices.Delete(composite.Members, i, i+1)
	case *hujson.Array:
		composite.Elements = slices.Delete(composite.Elements, i, i+1)
	}
}

func commentsIn(c child) hujson.Extra {
	comments := withComment(*c.lead)
	for value := range c.value.All() {
		if &value.BeforeExtra != c.lead {
			comments = slices.Concat(comments, withComment(value.BeforeExtra))
		}
		comments = slices.Concat(comments, withComment(*closingOf(value)), withComment(value.AfterExtra))
	}
	return comments
}

// withComment returns nil for mere blanks.
func withComment(extra hujson.Extra) hujson.Extra {
	if extra.IsStandard() {
		return nil
	}
	return extra
}
