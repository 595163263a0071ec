package record

import (
	"jardim/internal/base/text"
)

// Source is a lesson file or a transcript.
type Source struct {
	Path     string
	Size     int64
	Modified int64  // Unix nanoseconds
	Edges    uint64 // checksum of both ends of what was read, to tell growth from a rewrite
	Reader   int    // version of the extraction that read it
	Redactor int    // version of the redaction that went over it later, if any
	Traps    uint64 // fingerprint of the catalogue that classed its errors
	Cues     uint64 // and of the user's cues that judged its messages
	Gone     bool   // deleted or rewritten: this is the only evidence left
	Home     string // the repository of its cwd, kept for when that folder is gone

	Meta
	Cursor   string // JSON, decoded only when the file grows
	Steps    []Step
	Records  []Record
	Warnings []text.Warning
}

// IsTranscript reports whether the source is not a lesson file.
func (s *Source) IsTranscript() bool { return s.Agent != "" }

// ReadIfLog is the Cursor of a file that was read for lessons because of its content, and not its name.
const ReadIfLog = "se-for-registro"

// WasDoubtful reports whether the source is a [ReadIfLog] file.
func (s *Source) WasDoubtful() bool { return s.Cursor == ReadIfLog }
