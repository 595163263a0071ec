// Package jsonscan walks JSON in one pass without building anything. Most
// bytes of a transcript are strings that jardim never needs, and the hook
// cannot afford reflection, so values are skipped or handed out undecoded.
// It checks structure, not the spelling of numbers or escapes.
package jsonscan

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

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
		member(s.data[start+1 : end-1])
		if s.pos == at {
			s.Value()
		}
	})
}

// Array calls element for each element, as Object does for members.
func (s *Scanner) Array(element func()) {
	s.container('[', ']', func() {
		s.Peek()
		at := s.pos
		element()
		if s.pos == at {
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
		s.skipLiteral()
	}
	if s.stopped {
		return nil
	}
	return s.data[start:s.pos]
}

// skipLiteral passes a number, true, false or null.
func (s *Scanner) skipLiteral() {
	for ; s.pos < len(s.data); s.pos++ {
		if c := s.data[s.pos]; c == ',' || c == '}' || c == ']' || c <= ' ' {
			return
		}
	}
}

func (s *Scanner) skipContainer() {
	data := s.data
	depth := 0
	for i := s.pos; i < len(data); i++ {
		switch data[i] {
		case '"':
			i = closingQuote(data, i)
			if i < 0 {
				s.fail()
				return
			}
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth == 0 {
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

// closingQuote returns the offset of the quote that ends a string, or -1.
func closingQuote(data []byte, open int) int {
	for at := open + 1; ; at++ {
		next := nextQuote(data[at:])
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

// nextQuote looks at the first bytes in one word, since most strings are shorter than a search is worth.
func nextQuote(data []byte) int {
	const ones, quotes, highBits = 0x0101010101010101, 0x2222222222222222, 0x8080808080808080
	const wordBytes, byteBits = 8, 8
	for at := 0; at < 2*wordBytes && at+wordBytes <= len(data); at += wordBytes {
		differs := binary.LittleEndian.Uint64(data[at:]) ^ quotes
		if found := (differs - ones) &^ differs & highBits; found != 0 {
			return at + bits.TrailingZeros64(found)/byteBits
		}
	}
	return bytes.IndexByte(data, '"')
}
