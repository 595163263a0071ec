package hook

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"jardim/internal/agent/dialect"
	"jardim/internal/base/text"
)

// MaxEvent is the largest event that is judged. A larger one passes.
const MaxEvent = 64 << 20

// inputPatience bounds the wait for an event that never ends.
const inputPatience = 2 * time.Second

const (
	usualEvent = 2 << 10 // bytes
	// preamble may come before the object: blanks, and the bytes of byte order marks and of UTF-16.
	preamble      = " \t\r\n\xef\xbb\xbf\xff\xfe\x00"
	preambleBytes = 64
)

func readRequest(args []string, stdin io.Reader) (*dialect.Request, error) {
	object, err := readInTime(stdin)
	if err != nil {
		return nil, err
	}
	return dialect.NewRequest(args, asUTF8(object))
}

func readInTime(stdin io.Reader) ([]byte, error) {
	type outcome struct {
		object []byte
		err    error
	}
	done := make(chan outcome, 1)
	go func() {
		object, err := readObject(stdin)
		done <- outcome{object, err}
	}()
	select {
	case read := <-done:
		return read.object, read.err
	case <-time.After(inputPatience):
		return nil, fmt.Errorf("no whole event arrived within %s", inputPatience)
	}
}

// readObject returns as soon as one JSON object is complete: some clients never close stdin.
func readObject(r io.Reader) ([]byte, error) {
	data := make([]byte, 0, usualEvent)
	var object objectEnd
	for {
		n, err := r.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
		if end := object.find(data); end > 0 {
			return data[:end], nil
		}
		start := bytes.TrimLeft(data[:min(len(data), preambleBytes)], preamble)
		switch {
		case len(start) > 0 && start[0] != '{':
			return nil, errors.New("the input is not a JSON object")
		case err != nil:
			return nil, fmt.Errorf("the input ended before a whole JSON object (%d bytes)", len(data))
		case len(data) > MaxEvent:
			return nil, fmt.Errorf("the event is larger than %d MB", MaxEvent>>20)
		case len(data) == cap(data):
			data = slices.Grow(data, len(data))
		}
	}
}

// objectEnd follows brackets and strings across reads.
type objectEnd struct {
	at, depth         int
	inString, escaped bool
}

// find returns the length of the first object in data, or 0 if it has not ended.
func (o *objectEnd) find(data []byte) int {
	for ; o.at < len(data); o.at++ {
		if o.closedBy(data[o.at]) {
			return o.at + 1
		}
	}
	return 0
}

// closedBy takes the next byte, and reports whether it ends the object.
func (o *objectEnd) closedBy(c byte) bool {
	switch {
	case c == 0: // half of a UTF-16 character
		return false
	case o.escaped:
		o.escaped = false
	case c == '\\':
		o.escaped = true
	case c == '"':
		o.inString = !o.inString
	case c == '{' && !o.inString:
		o.depth++
	case c == '}' && !o.inString:
		o.depth--
		return o.depth == 0
	}
	return false
}

// asUTF8 undoes what PowerShell does to a pipe: it adds a mark, or sends UTF-16, with a mark or without.
func asUTF8(object []byte) []byte {
	switch {
	case object[0] == 0:
		object = append([]byte("\xfe\xff"), object...)
	case len(object) > 1 && object[1] == 0:
		object = append([]byte("\xff\xfe"), object...)
	case object[0] == '{':
		return object
	}
	// The object was cut at its closing brace, which in little-endian has one more byte.
	return []byte(text.Characters(append(object, 0)))
}
