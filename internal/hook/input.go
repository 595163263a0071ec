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

// maxEvent is the size of the largest event that is judged. A larger one passes.
const maxEvent = 64 << 20

// inputTimeout limits the wait for an event that never ends.
const inputTimeout = 2 * time.Second

const (
	usualEvent = 2 << 10 // bytes
	// preamble lists the bytes that may come before the object: blanks, byte order marks and UTF-16's zeros.
	preamble      = " \t\r\n\xef\xbb\xbf\xff\xfe\x00"
	preambleBytes = 64
)

func readRequest(args []string, stdin io.Reader) (*dialect.Request, error) {
	var object []byte
	var err error
	done := make(chan struct{})
	go func() {
		object, err = readObject(stdin)
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(inputTimeout):
		return nil, fmt.Errorf("no whole event arrived within %s", inputTimeout)
	}
	if err != nil {
		return nil, err
	}
	return dialect.NewRequest(args, asUTF8(object))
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
		case len(data) > maxEvent:
			return nil, fmt.Errorf("the event is larger than %d MB", maxEvent>>20)
		case len(data) == cap(data):
			data = slices.Grow(data, len(data))
		}
	}
}

// objectEnd finds the end of a JSON object that arrives over several reads.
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

// asUTF8 converts an event that PowerShell piped, which may have a byte order mark or be in UTF-16, to plain UTF-8.
func asUTF8(object []byte) []byte {
	switch {
	case object[0] == 0:
		object = append([]byte("\xfe\xff"), object...)
	case len(object) > 1 && object[1] == 0:
		object = append([]byte("\xff\xfe"), object...)
	case object[0] == '{':
		return object
	}
	// readObject stopped at the closing brace's first byte. In little-endian UTF-16 a zero follows it.
	return []byte(text.Characters(append(object, 0)))
}
