package transcript

import (
	"slices"
	"time"

	"jardim/internal/base/jsonscan"
)

// Fields is a JSON object split into its members, which stay undecoded.
// A Reader can embed it for its Parse and Time methods.
type Fields struct {
	members []member
	whole   bool
}

type member struct {
	key   []byte
	value jsonscan.Value
}

// Parse replaces the members with those of an object, and reports whether the object is complete.
func (f *Fields) Parse(object []byte) bool {
	f.Clear()
	s := jsonscan.New(object)
	isObject := s.Peek() == '{'
	s.Object(func(key []byte) { f.Add(key, s.Value()) })
	f.whole = isObject && !s.Failed()
	return f.whole
}

// Clear removes all members.
func (f *Fields) Clear() { f.members = f.members[:0] }

// Add appends a member.
func (f *Fields) Add(key []byte, value jsonscan.Value) {
	f.members = append(f.members, member{key, value})
}

// Get returns the first member with this key, or nil.
func (f *Fields) Get(key string) jsonscan.Value {
	for _, m := range f.members {
		if string(m.key) == key {
			return m.value
		}
	}
	return nil
}

// Last returns the last member with this key, or nil.
func (f *Fields) Last(key string) jsonscan.Value {
	for _, m := range slices.Backward(f.members) {
		if string(m.key) == key {
			return m.value
		}
	}
	return nil
}

// Time returns the time in the "timestamp" member.
func (f *Fields) Time() (time.Time, bool) { return ParseTime(f.Get("timestamp")) }

// CertainIf returns Certain if the object is complete and the condition holds, and otherwise Foreign.
func (f *Fields) CertainIf(condition bool) Confidence {
	if f.whole && condition {
		return Certain
	}
	return NoMatch
}
