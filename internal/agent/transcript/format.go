package transcript

import (
	"bytes"
	"strings"
	"time"
)

// Format is one agent's way of writing a log.
type Format interface {
	// Name is the agent's name in commands and in the store.
	Name() string
	// NewReader returns a reader that adds what it finds to session.
	NewReader(session *Builder) Reader
}

// Reader parses one line at a time. Its other methods refer to the line last parsed.
type Reader interface {
	// Parse parses a line and reports whether it is a complete record. The bytes are valid until the next call.
	Parse(line []byte) bool
	// Confidence is called for every line, complete or not, until the log's agent is known.
	Confidence() Confidence
	// Time returns when the line was written, if the line has a time.
	Time() (time.Time, bool)
	// Apply adds the line to the session.
	Apply()
}

// Confidence is how sure a reader is that its agent wrote a line.
type Confidence int

// The levels of confidence, in rising order.
const (
	NoMatch Confidence = iota
	Neutral            // a bookkeeping line, which does not count against the file being a log
	Likely             // accepted only for a line too long to be read whole
	Certain            // a complete record with a combination of fields that only this agent writes
)

// IsLog reports whether a file's name may be a transcript's.
func IsLog(name string) bool {
	name = strings.TrimSuffix(strings.ToLower(name), ".zst")
	return strings.HasSuffix(name, ".jsonl") || strings.HasSuffix(name, ".ndjson")
}

// candidate is an agent that may have written the log.
type candidate struct {
	name string
	Reader
}

// decoder passes lines to the reader for the log's agent. Until the agent is known, it tries every reader.
type decoder struct {
	*Builder
	candidates []candidate
}

// lineResult is the result of parsing a line. confidence and agent are set only until a reader is chosen.
type lineResult struct {
	whole      bool
	confidence Confidence
	agent      string
}

func newDecoder(session *Session, formats []Format) *decoder {
	d := &decoder{Builder: newBuilder(session)}
	for _, format := range formats {
		reader := format.NewReader(d.Builder)
		d.candidates = append(d.candidates, candidate{format.Name(), reader})
		if format.Name() == session.Agent {
			d.chosen = reader
		}
	}
	return d
}

// addLine adds a line to the session, if it is whole and its agent is known.
func (d *decoder) addLine(line []byte) lineResult {
	if d.chosen == nil {
		return d.recognise(line)
	}
	if !d.chosen.Parse(line) {
		return lineResult{}
	}
	if d.Start == 0 {
		d.noteTime(d.chosen)
	}
	d.chosen.Apply()
	return lineResult{whole: true}
}

func (d *decoder) recognise(line []byte) lineResult {
	closest, found := d.closest(line)
	if !found.whole {
		return found
	}
	d.noteTime(closest)
	if found.confidence == Certain && d.Agent == "" {
		d.Agent = found.agent
		d.chosen = closest
		closest.Apply()
	}
	return found
}

// closest returns the reader with the most confidence in a line. The first wins a tie.
func (d *decoder) closest(line []byte) (closest Reader, best lineResult) {
	for _, c := range d.candidates {
		whole := c.Parse(line)
		if confidence := c.Confidence(); closest == nil || confidence > best.confidence {
			closest = c.Reader
			best = lineResult{whole: whole, confidence: confidence, agent: c.name}
		}
		if best.confidence == Certain {
			break
		}
	}
	return closest, best
}

func trimLine(line []byte) []byte {
	return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
}
