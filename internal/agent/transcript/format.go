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

// Reader takes one line at a time. Its other methods are about the line last parsed.
type Reader interface {
	// Parse takes in a line, which is valid until the next, and reports whether it is a whole record.
	Parse(line []byte) bool
	// Confidence is asked until the log's agent is known, also of a line that is not whole.
	Confidence() Confidence
	// Time returns when the line was written, if it says.
	Time() (time.Time, bool)
	// Apply adds the line to the session.
	Apply()
}

// Confidence is how much a line looks like one of an agent's.
type Confidence int

// The degrees of likeness, in rising order.
const (
	NoMatch Confidence = iota
	Neutral            // it can fill the head of a log, and says nothing either way
	Likely             // enough only for a line too long to be seen whole
	Certain            // a whole record, with fields that other people's data has no reason to combine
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

// decoder hands lines to the reader of the log's agent, or to every reader until one knows its own.
type decoder struct {
	*Builder
	candidates []candidate
}

// lineResult is what became of a line. Of the likeness and the agent it knows only while no reader is chosen.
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

// closest returns the reader that a line is most like; of equals, the first.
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
