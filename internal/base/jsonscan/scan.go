// Package jsonscan scans JSON in one pass, and skips values or returns them undecoded. Most bytes of a
// transcript are strings that jardim never needs, and reflection is too slow for the hook. The package checks
// structure, but not the syntax of numbers or escapes.
package jsonscan

// Scanner is a position in a document. After a syntax error, every call does nothing.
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
func (s *Scanner) Stop() {
	s.data = s.data[:s.Offset()]
	s.stopped = true
}

func (s *Scanner) fail() {
	s.failed = s.failed || !s.stopped
	s.Stop()
}

// Peek returns the first byte of the next value, or 0 at the end.
func (s *Scanner) Peek() byte {
	for ; s.pos < len(s.data); s.pos++ {
		if c := s.data[s.pos]; c > ' ' {
			return c
		}
	}
	return 0
}

// Object calls member for each key. A value that member does not consume is
// skipped, and so is anything that is not an object.
func (s *Scanner) Object(member func(key []byte)) {
	for more := s.enter('{', '}'); more; more = s.comma() || s.next('}') {
		var key []byte
		if length := shortKey(s.data[s.pos:]); length > 0 {
			key = s.data[s.pos+1:][:length]
			s.pos += length + len(`"":`)
		} else {
			key = s.key()
		}
		if s.stopped {
			return
		}
		at := s.pos
		member(key)
		if s.pos == at {
			s.Value()
		}
	}
}

// comma consumes a comma if it is the very next byte. It is a fast path for next.
func (s *Scanner) comma() bool {
	found := s.pos < len(s.data) && s.data[s.pos] == ','
	if found {
		s.pos++
	}
	return found
}

// key consumes a member up to its value.
func (s *Scanner) key() []byte {
	if s.Peek() != '"' {
		s.fail()
		return nil
	}
	start := s.pos
	end := closingQuote(s.data, start)
	s.pos = max(start, end+1)
	if s.Peek() != ':' {
		s.fail()
		return nil
	}
	s.pos++
	s.Peek()
	return s.data[start+1 : end]
}

// Array calls element for each element, as Object does for members.
func (s *Scanner) Array(element func()) {
	for more := s.enter('[', ']'); more; more = s.next(']') {
		s.Peek()
		at := s.pos
		element()
		if s.pos == at {
			s.Value()
		}
	}
}

// enter consumes an opening bracket and reports whether items follow. A value of another type is skipped.
func (s *Scanner) enter(open, shut byte) bool {
	if s.Peek() != open {
		s.Value()
		return false
	}
	s.pos++
	if s.Peek() == shut {
		s.pos++
		return false
	}
	return true
}

// next consumes a comma or the closing bracket, and reports whether another item follows.
func (s *Scanner) next(shut byte) bool {
	c := s.Peek()
	if c != ',' && c != shut {
		s.fail()
		return false
	}
	s.pos++
	return c == ','
}

// Value consumes the next value. It does not recurse, so any depth of nesting is safe.
func (s *Scanner) Value() Value {
	first := s.Peek()
	start, last := s.pos, -1
	switch first {
	case '"':
		last = closingQuote(s.data, start)
	case '{', '[':
		last = closingBracket(s.data, start)
	case 0, ',', ':', '}', ']':
	default:
		last = literalEnd(s.data, start) - 1
	}
	if last < 0 {
		s.fail()
		return nil
	}
	s.pos = last + 1
	return s.data[start : last+1]
}
