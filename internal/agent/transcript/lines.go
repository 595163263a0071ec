package transcript

import (
	"bytes"
	"errors"
	"io"
	"sync"
)

// MaxLine is the longest line that is read. Longer ones are skipped with a warning.
const MaxLine = 128 << 20

const (
	chunkSize = 256 << 10
	firstRead = 16 << 10 // small, for callers that want only the head of a file
)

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
	w := window{buffer: chunk[:]}
	for size := firstRead; ; size = min(2*size, chunkSize) {
		err := w.fill(r, size)
		if !w.visitWholeLines(visit) {
			return nil
		}
		if errors.Is(err, io.EOF) {
			w.visitRest(visit)
			return nil
		}
		if err != nil {
			return err
		}
		w.makeRoom(limit)
	}
}

// window holds the part of a stream that has been read and not yet visited.
type window struct {
	buffer   []byte
	start    int   // of the next line
	searched int   // up to here it has no line end
	end      int   // of what was read
	dropped  int64 // bytes of the next line that did not fit
}

func (w *window) fill(r io.Reader, size int) error {
	n, err := r.Read(w.buffer[w.end:min(len(w.buffer), w.end+size)])
	w.end += n
	return err
}

// visitWholeLines reports whether visit wants more.
func (w *window) visitWholeLines(visit func(line) bool) bool {
	for {
		at := bytes.IndexByte(w.buffer[w.searched:w.end], '\n')
		if at < 0 {
			return true
		}
		stop := w.searched + at
		whole := w.lineUpTo(stop)
		whole.size++
		whole.terminated = true
		if !visit(whole) {
			return false
		}
		w.start = stop + 1
		w.searched = w.start
		w.dropped = 0
	}
}

func (w *window) visitRest(visit func(line) bool) {
	if rest := w.lineUpTo(w.end); rest.size > 0 {
		visit(rest)
	}
}

func (w *window) lineUpTo(stop int) line {
	return line{text: w.buffer[w.start:stop], size: w.dropped + int64(stop-w.start), tooLong: w.dropped > 0}
}

// makeRoom drops an unfinished line that is over the limit, and otherwise grows the buffer or moves the line up.
func (w *window) makeRoom(limit int) {
	unfinished := w.buffer[w.start:w.end]
	switch {
	case len(unfinished) >= limit:
		w.dropped += int64(len(unfinished))
		w.end = 0
	case len(unfinished) == len(w.buffer):
		w.buffer = make([]byte, 2*len(unfinished))
		copy(w.buffer, unfinished)
	case w.start > 0:
		w.end = copy(w.buffer, unfinished)
	}
	w.start = 0
	w.searched = w.end
}
