package shell

import (
	"errors"
	"runtime"
	"strings"
)

// Limits, far above real use. The parser recurses, and Go cannot recover from
// a stack overflow.
const (
	MaxBytes    = 4 << 20
	MaxNesting  = 1000
	maxFrames   = 16 * MaxNesting // stack frames: one level of nesting takes fewer than 16
	maxWrappers = 64              // sudo env timeout …
	maxEmbedded = 16              // bash -c inside eval inside …
)

var errTooDeep = errors.New("nested too deeply")

// TooComplex reports whether command is past the limits. Parse finds nothing in it.
func TooComplex(command string) bool {
	if len(command) <= MaxNesting {
		return false
	}
	if len(command) > MaxBytes {
		return true
	}
	_, _, err := statements(command)
	return errors.Is(err, errTooDeep)
}

// depthLimitedReader fails once the parser's stack is too deep. The parser reads a kilobyte at a time, so the depth is
// checked that often.
type depthLimitedReader struct {
	*strings.Reader
	tooDeep bool
}

func limitDepth(source string) *depthLimitedReader {
	return &depthLimitedReader{Reader: strings.NewReader(source)}
}

func (g *depthLimitedReader) Read(p []byte) (int, error) {
	var frame [1]uintptr
	hasBegun := int64(g.Len()) < g.Size()
	if g.tooDeep || hasBegun && g.Len() > 0 && runtime.Callers(maxFrames, frame[:]) > 0 {
		g.tooDeep = true
		return 0, errTooDeep
	}
	return g.Reader.Read(p)
}
