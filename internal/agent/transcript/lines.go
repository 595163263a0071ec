package transcript

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"sync"
)

// MaxLine is the longest line that is read. Longer ones are skipped with a warning.
const MaxLine = 128 << 20

const chunkSize = 64 << 10

// lineReader reads lines of any length.
type lineReader struct {
	*bufio.Reader
	long []byte // collects a line that is longer than the Reader's buffer
}

// readers are reused because a first run opens thousands of files, each twice.
var readers = sync.Pool{New: func() any { return &lineReader{Reader: bufio.NewReaderSize(nil, chunkSize)} }}

// line is one line of a file. Its text is valid until the next line is read.
type line struct {
	text       []byte
	size       int64 // in the file, with its line end
	terminated bool
	tooLong    bool
}

// eachLine streams lines until visit returns false. bufio.Scanner is not used because it cannot skip a line
// that is over the limit and continue.
func eachLine(r io.Reader, limit int, visit func(line) bool) error {
	reader := readers.Get().(*lineReader) //nolint:errcheck // the pool holds nothing else
	defer readers.Put(reader)
	reader.Reset(r)
	for {
		next, err := reader.next(limit)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if next.size == 0 || !visit(next) || !next.terminated {
			return nil
		}
	}
}

// next reads one line. If the line is over the limit, only its end is kept.
func (r *lineReader) next(limit int) (l line, err error) {
	r.long = r.long[:0]
	for {
		l.text, err = r.ReadSlice('\n')
		l.size += int64(len(l.text))
		if !errors.Is(err, bufio.ErrBufferFull) {
			break
		}
		r.long = append(r.long, l.text...)
		if len(r.long) >= limit {
			r.long, l.tooLong = r.long[:0], true
		}
	}
	if len(r.long) > 0 {
		r.long = append(r.long, l.text...)
		l.text = r.long
	}
	l.text, l.terminated = bytes.CutSuffix(l.text, []byte("\n"))
	return l, err
}
