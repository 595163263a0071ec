package datafile

import (
	"bytes"

	"jardim/internal/base/jsonscan"
)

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
	s := jsonscan.New([]byte(d.Text()))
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
		keyStart := keyEnd - len(key) - 1
		all = append(all, Node{Key: jsonscan.Unescape(key), Value: s.Value(), start: n.at + keyStart, at: n.at + at})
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
