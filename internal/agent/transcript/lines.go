package transcript

import (
	"bytes"
	"errors"
	"io"
	"sync"
)

// MaxLine is the longest line that is read. Longer ones are skipped with a warning.
const MaxLine = 128 << 20

const chunkSize = 256 << 10

var chunks = sync.Pool{New: func() any { return new([chunkSize]byte) }}

// line is valid until the next one is read.
type line struct {
	text       []byte
	size       int64 // in the file, with its line end
	terminated bool
	tooLong    bool
}

// eachLine streams lines until visit returns false. bufio.Scanner would do,
// but it cannot skip a line that is over the limit and go on.
func eachLine(r io.Reader, limit int, visit func(line) bool) error {
	chunk := chunks.Get().(*[chunkSize]byte) //nolint:errcheck // the pool holds nothing else
	defer chunks.Put(chunk)
	buffer := chunk[:]
	start, searched, end := 0, 0, 0
	var dropped int64
	// Callers that want only the head of a file pay for a small first read.
	for readSize := 16 << 10; ; readSize = chunkSize {
		n, err := r.Read(buffer[end:min(len(buffer), end+readSize)])
		end += n
		for {
			at := bytes.IndexByte(buffer[searched:end], '\n')
			if at < 0 {
				break
			}
			stop := searched + at
			if !visit(line{buffer[start:stop], dropped + int64(stop+1-start), true, dropped > 0}) {
				return nil
			}
			start, searched, dropped = stop+1, stop+1, 0
		}
		if errors.Is(err, io.EOF) {
			if end > start || dropped > 0 {
				visit(line{buffer[start:end], dropped + int64(end-start), false, dropped > 0})
			}
			return nil
		}
		if err != nil {
			return err
		}
		switch pending := end - start; {
		case pending >= limit:
			dropped += int64(pending)
			start, end = 0, 0
		case pending == len(buffer):
			buffer = append(make([]byte, 0, 2*pending), buffer...)[:2*pending]
		case start > 0:
			start, end = 0, copy(buffer, buffer[start:end])
		}
		searched = end
	}
}
