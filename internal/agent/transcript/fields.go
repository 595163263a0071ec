package transcript

import (
	"bytes"
	"time"

	"jardim/internal/base/jsonscan"
)

// Fields is an object split once into its members, for a reader that looks at few lines' worth of them.
type Fields struct {
	keys   [][]byte
	values []jsonscan.Value
	whole  bool
}

// Split takes in an object in the place of the last one, and reports whether it is whole.
func (f *Fields) Split(object []byte) bool {
	f.keys, f.values = f.keys[:0], f.values[:0]
	s := jsonscan.New(object)
	f.whole = s.Peek() == '{'
	s.Object(func(key []byte) {
		f.keys, f.values = append(f.keys, key), append(f.values, s.Value())
	})
	f.whole = f.whole && !s.Failed()
	return f.whole
}

// Get returns a member, or nil.
func (f *Fields) Get(key string) jsonscan.Value {
	for i := range f.keys {
		if string(f.keys[i]) == key {
			return f.values[i]
		}
	}
	return nil
}

// CertainIf is the likeness of a line that has all of an agent's signs, or lacks some.
func (f *Fields) CertainIf(unmistakable bool) Likeness {
	if f.whole && unmistakable {
		return Certain
	}
	return Foreign
}

// Milliseconds reads a time that is counted from the Unix epoch.
func Milliseconds(count jsonscan.Value) (time.Time, bool) {
	n, isNumber := count.Int()
	return time.UnixMilli(int64(n)), isNumber
}

// BeforeAdvice cuts an output where jardim's own words were added to it.
func BeforeAdvice(output jsonscan.Value) jsonscan.Value {
	if before, _, found := bytes.Cut(output.Bare(), []byte(`\n\n`+HookMark)); found {
		return jsonscan.Quoted(before)
	}
	return output
}
