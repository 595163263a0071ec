package jsonscan

import (
	"slices"
	"strconv"
	"strings"
)

// Value is one undecoded JSON value. An absent one is nil.
type Value []byte

// IsString reports whether v is a string.
func (v Value) IsString() bool { return len(v) >= 2 && v[0] == '"' }

// IsObject reports whether v is an object.
func (v Value) IsObject() bool { return len(v) > 0 && v[0] == '{' }

// IsArray reports whether v is an array.
func (v Value) IsArray() bool { return len(v) > 0 && v[0] == '[' }

// Present reports whether v exists and is not null.
func (v Value) Present() bool { return len(v) > 0 && v[0] != 'n' }

// True reports whether v is true.
func (v Value) True() bool { return string(v) == "true" }

// Bare returns the bytes between a string's quotes, without decoding escapes.
func (v Value) Bare() []byte {
	if !v.IsString() {
		return nil
	}
	return v[1 : len(v)-1]
}

// Is reports whether v is the string word, which must need no escapes.
func (v Value) Is(word string) bool { return string(v.Bare()) == word }

// Int returns a whole number, written bare or in a string.
func (v Value) Int() (int, bool) {
	if v.IsString() {
		v = v.Bare()
	}
	n, err := strconv.Atoi(string(v))
	return n, err == nil
}

// Text decodes a string. Anything else gives "".
func (v Value) Text() string { return Unescape(v.Bare()) }

// Inside decodes a string that holds JSON of its own.
func (v Value) Inside() Value { return appendUnescaped(nil, v.Bare()) }

// Unwrapped returns the object that a string holds as JSON, and any other value unchanged.
func (v Value) Unwrapped() Value {
	if inner := v.Inside(); inner.IsObject() {
		return inner
	}
	return v
}

// Get follows keys down through objects.
func (v Value) Get(keys ...string) Value {
	for _, wanted := range keys {
		if !v.IsObject() {
			return nil
		}
		s := New(v)
		v = nil
		s.Object(func(key []byte) {
			if string(key) == wanted {
				v = s.Value()
				s.Stop()
			}
		})
	}
	return v
}

// Elements returns the elements of an array.
func (v Value) Elements() []Value {
	if !v.IsArray() {
		return nil
	}
	var all []Value
	s := New(v)
	s.Array(func() { all = append(all, s.Value()) })
	return all
}

// Texts returns the strings of an array, or the one string that v is.
func (v Value) Texts() []string {
	if v.IsString() {
		return []string{v.Text()}
	}
	var all []string
	for _, element := range v.Elements() {
		all = append(all, element.Text())
	}
	return all
}

// Quoted returns the string that has these bytes between its quotes.
func Quoted(bare []byte) Value { return slices.Concat([]byte(`"`), bare, []byte(`"`)) }

// String encodes s as a Value. Only quotes and backslashes are escaped, so other JSON parsers may reject it.
func String(s string) Value {
	return Quoted([]byte(strings.ReplaceAll(strings.ReplaceAll(s, `\`, `\\`), `"`, `\"`)))
}
