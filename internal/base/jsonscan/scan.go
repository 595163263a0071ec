// Package jsonscan walks JSON in one pass without building anything. Most
// bytes of a transcript are strings that jardim never needs, and the hook
// cannot afford reflection, so values are skipped or handed out undecoded.
// It checks structure, not the spelling of numbers or escapes.
package jsonscan

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Value is one undecoded JSON value. An absent one is nil.
type Value []byte

// Scanner is a position in a document. After a fault every call is a no-op.
type Scanner struct {
	data    []byte
	pos     int
	stopped bool
	failed  bool
}

// New starts at the beginning of data.
func New(data []byte) Scanner { return Scanner{data: data} }

// Failed reports whether the document was cut short or malformed.
func (s *Scanner) Failed() bool { return s.failed }

// Offset is the position reached.
func (s *Scanner) Offset() int { return min(s.pos, len(s.data)) }

// Stop abandons the rest of the document without failing.
func (s *Scanner) Stop() { s.stopped = true }

func (s *Scanner) fail() {
	s.failed = s.failed || !s.stopped
	s.stopped = true
}

// Peek returns the first byte of the next value, or 0 at the end.
func (s *Scanner) Peek() byte {
	for ; s.pos < len(s.data) && !s.stopped; s.pos++ {
		if c := s.data[s.pos]; c > ' ' {
			return c
		}
	}
	return 0
}

// Object calls member for each key. A value that member does not consume is
// skipped, and so is anything that is not an object.
func (s *Scanner) Object(member func(key []byte)) {
	s.container('{', '}', func() {
		if s.Peek() != '"' {
			s.fail()
			return
		}
		start := s.pos
		s.skipString()
		end := s.pos
		if s.Peek() != ':' {
			s.fail()
			return
		}
		s.pos++
		s.Peek()
		at := s.pos
		if member(s.data[start+1 : end-1]); s.pos == at {
			s.Value()
		}
	})
}

// Array calls element for each element, as Object does for members.
func (s *Scanner) Array(element func()) {
	s.container('[', ']', func() {
		s.Peek()
		at := s.pos
		if element(); s.pos == at {
			s.Value()
		}
	})
}

func (s *Scanner) container(open, shut byte, item func()) {
	if s.Peek() != open {
		s.Value()
		return
	}
	s.pos++
	if s.Peek() == shut {
		s.pos++
		return
	}
	for !s.stopped {
		item()
		switch s.Peek() {
		case ',':
			s.pos++
		case shut:
			s.pos++
			return
		default:
			s.fail()
		}
	}
}

// Value consumes the next value. It does not recurse, so depth costs nothing.
func (s *Scanner) Value() Value {
	first := s.Peek()
	start := s.pos
	switch first {
	case 0, ',', ':', '}', ']':
		s.fail()
	case '"':
		s.skipString()
	case '{', '[':
		s.skipContainer()
	default:
		for s.pos < len(s.data) {
			if c := s.data[s.pos]; c == ',' || c == '}' || c == ']' || c <= ' ' {
				break
			}
			s.pos++
		}
	}
	if s.stopped {
		return nil
	}
	return s.data[start:s.pos]
}

func (s *Scanner) skipContainer() {
	data := s.data
	for i, depth := s.pos, 0; i < len(data); i++ {
		switch data[i] {
		case '"':
			if i = closingQuote(data, i); i < 0 {
				s.fail()
				return
			}
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				s.pos = i + 1
				return
			}
		}
	}
	s.fail()
}

func (s *Scanner) skipString() {
	end := closingQuote(s.data, s.pos)
	if end < 0 {
		s.fail()
		return
	}
	s.pos = end + 1
}

func closingQuote(data []byte, open int) int {
	for at := open + 1; ; at++ {
		next := bytes.IndexByte(data[at:], '"')
		if next < 0 {
			return -1
		}
		at += next
		slashes := 0
		for data[at-1-slashes] == '\\' {
			slashes++
		}
		if slashes%2 == 0 {
			return at
		}
	}
}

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

// Bare returns a string's bytes between the quotes, escapes and all.
func (v Value) Bare() []byte {
	if !v.IsString() {
		return nil
	}
	return v[1 : len(v)-1]
}

// Is compares a string with a word that needs no escape.
func (v Value) Is(word string) bool { return string(v.Bare()) == word }

// Int returns a whole number, written bare or in a string.
func (v Value) Int() (int, bool) {
	if v.IsString() {
		v = v.Bare()
	}
	if len(v) == 0 {
		return 0, false
	}
	n, err := strconv.Atoi(string(v))
	return n, err == nil
}

// Text decodes a string. Anything else gives "".
func (v Value) Text() string { return Unescape(v.Bare()) }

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

// Unescape decodes the inside of a string, or any slice of it, to valid UTF-8.
func Unescape(raw []byte) string {
	if !utf8.Valid(raw) {
		raw = bytes.ToValidUTF8(raw, []byte("\ufffd"))
	}
	if bytes.IndexByte(raw, '\\') < 0 {
		return string(raw)
	}
	var out strings.Builder
	out.Grow(len(raw))
	for {
		at := bytes.IndexByte(raw, '\\')
		if at < 0 || at == len(raw)-1 {
			out.Write(raw)
			return out.String()
		}
		out.Write(raw[:at])
		c := raw[at+1]
		raw = raw[at+2:]
		switch c {
		case 'n':
			c = '\n'
		case 't':
			c = '\t'
		case 'r':
			c = '\r'
		case 'b':
			c = '\b'
		case 'f':
			c = '\f'
		case 'u':
			var r rune
			if r, raw = hexRune(raw); utf16.IsSurrogate(r) && bytes.HasPrefix(raw, []byte(`\u`)) {
				if low, rest := hexRune(raw[2:]); utf16.DecodeRune(r, low) != utf8.RuneError {
					r, raw = utf16.DecodeRune(r, low), rest
				}
			}
			out.WriteRune(r)
			continue
		}
		out.WriteByte(c)
	}
}

func hexRune(raw []byte) (rune, []byte) {
	if len(raw) >= 4 {
		if n, err := strconv.ParseUint(string(raw[:4]), 16, 16); err == nil {
			return rune(n), raw[4:]
		}
	}
	return utf8.RuneError, raw
}
