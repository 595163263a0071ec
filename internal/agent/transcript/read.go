package transcript

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

const maxWarnings = 5

// Read adds the rest of a transcript to a session. r must be positioned at the session's cursor. A
// half-written last line is left for the next call.
func Read(session *Session, r io.Reader, formats []Format) error {
	err := eachLine(r, MaxLine, newDecoder(session, formats).read)
	session.Steps = slices.DeleteFunc(session.Steps, isDropped)
	return err
}

// read adds a line and moves the cursor past it, unless the line may still be being written.
func (d *decoder) read(l line) bool {
	d.Line = d.Cursor.Lines + 1
	if !l.terminated && bytes.Contains(l.text, []byte("}\r{")) {
		d.warn("the records after this one are not read: their lines end in CR alone")
	}
	if fault := d.tryLine(l); fault != "" {
		if !l.terminated {
			return false
		}
		d.warn("line skipped: " + fault)
	}
	d.Cursor.Offset += l.size
	if l.terminated {
		d.Cursor.Lines++
	}
	return true
}

// tryLine adds a line to the session. It returns the reason if the line had to be skipped, or "".
func (d *decoder) tryLine(l line) string {
	if l.tooLong {
		return fmt.Sprintf("longer than %d MB", MaxLine>>20)
	}
	content := trimLine(l.text)
	if len(content) == 0 || (l.terminated || isWhole(content)) && d.addLine(content).whole {
		return ""
	}
	return "not a complete JSON object"
}

// isWhole scans a line to its end. Parse is not enough for a half-written line, because readers stop early in
// lines that they do not use.
func isWhole(line []byte) bool {
	s := jsonscan.New(line)
	return s.Value() != nil
}

// IsOneRecord reports whether a line holds a single record, so that a reader may skip the rest of it. After a
// crash, a line can hold a truncated record followed by another. opening is how a record begins.
func IsOneRecord(line []byte, opening string) bool {
	return bytes.HasSuffix(line, []byte("}")) && (!bytes.Contains(line[1:], []byte(opening)) || isWhole(line))
}

func (d *decoder) warn(message string) {
	if len(d.Warnings) > maxWarnings {
		return
	}
	if len(d.Warnings) == maxWarnings {
		message = "further unreadable lines are not listed"
	}
	d.Warnings = append(d.Warnings, text.Warning{Line: d.Line, Message: message})
}

// How far Sniff looks for the first sign of a transcript, and then for its folder.
const (
	sniffLines     = 50
	sniffLineBytes = 16 << 10 // a longer line counts as several
	sniffBytes     = 16 << 20
	hugeLineBytes  = 256 << 10
	cwdLines       = 500
)

// Sniff reads only the head of a file. Agent is "" if it is no transcript.
func Sniff(origin Origin, file io.Reader, formats []Format) (record.Meta, error) {
	d := newDecoder(&Session{Origin: origin}, formats)
	d.MetaOnly = true
	foreignLines := 0
	const anyLength = sniffBytes + 1 // a line that the limit cuts must be kept
	err := eachLine(io.LimitReader(file, sniffBytes), anyLength, func(l line) bool {
		d.Line++
		found := d.addLine(trimLine(l.text))
		// A first message with a huge image can be longer than sniffBytes.
		isCutByLimit := !found.whole && !l.terminated && len(l.text) > hugeLineBytes
		if d.Agent == "" && isCutByLimit && found.confidence == Likely {
			d.Agent = found.agent
		}
		if d.Agent == "" && found.confidence == NoMatch {
			foreignLines += 1 + len(l.text)/sniffLineBytes
		}
		return d.Cwd == "" && foreignLines < sniffLines && d.Line < cwdLines
	})
	return d.Meta, err
}
