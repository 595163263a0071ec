package datafile

import (
	"bytes"
	"strings"

	"github.com/tailscale/hujson"

	"jardim/internal/base/jsonscan"
)

// Node is a value in a document. An edit makes the nodes around it stale.
type Node struct {
	Key    string
	Value  jsonscan.Value
	value  *hujson.Value
	indent string // of the line that it starts on
}

func newNode(key string, value *hujson.Value, indent string) Node {
	return Node{Key: key, Value: standard(hujson.Value{Value: value.Value}), value: value, indent: indent}
}

// Root returns the top value.
func (d *Document) Root() Node { return newNode("", &d.root, "") }

// Children returns an object's members or an array's elements.
func (n Node) Children() (all []Node) {
	indent := n.indent
	for _, c := range childrenOf(n.value) {
		indent = c.indentOr(indent)
		all = append(all, newNode(c.key, c.value, indent))
	}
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

// child is a member or an element. lead is the blanks and comments before it.
type child struct {
	key   string
	lead  *hujson.Extra
	value *hujson.Value
}

func childrenOf(parent *hujson.Value) (all []child) {
	if parent == nil {
		return nil
	}
	switch composite := parent.Value.(type) {
	case *hujson.Object:
		for i := range composite.Members {
			m := &composite.Members[i]
			name, _ := m.Name.Value.(hujson.Literal)
			all = append(all, child{name.String(), &m.Name.BeforeExtra, &m.Value})
		}
	case *hujson.Array:
		for i := range composite.Elements {
			all = append(all, child{"", &composite.Elements[i].BeforeExtra, &composite.Elements[i]})
		}
	}
	return all
}

// indentOr returns the blanks that open the child's line, or sameLine if it starts no line.
func (c child) indentOr(sameLine string) string {
	at := bytes.LastIndexByte(*c.lead, '\n')
	if at < 0 {
		return sameLine
	}
	line := string((*c.lead)[at+1:])
	return strings.TrimSuffix(line, strings.TrimLeft(line, " \t"))
}

// closingOf returns the blanks and comments before a value's closing bracket. Other values have none.
func closingOf(value *hujson.Value) *hujson.Extra {
	switch composite := value.Value.(type) {
	case *hujson.Object:
		return &composite.AfterExtra
	case *hujson.Array:
		return &composite.AfterExtra
	}
	return new(hujson.Extra)
}
