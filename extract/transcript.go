package extract

import (
	"encoding/json"
	"slices"

	"jardim/internal/agent/transcript"
	"jardim/internal/knowledge"
	"jardim/internal/model/record"
)

// Sniff reads the head of a file. The agent is "" if it is no transcript.
func Sniff(path string) (record.Meta, error) {
	in, err := openTranscript(path)
	if err != nil {
		return record.Meta{}, err
	}
	defer in.close()
	return in.sniff()
}

// Options say how a transcript is read. The zero value reads all of it, with the built-in knowledge.
type Options struct {
	Knowledge *knowledge.Base
	// Earlier is the result of a previous read of the file. If the file has only grown, reading resumes from there.
	Earlier *record.Source
	// Wanted is called, if set, with the Meta from the file's head. If it returns false, the rest is not read.
	Wanted func(head record.Meta) bool
}

// Transcript reads a transcript. grew reports that reading resumed from Earlier. src is nil if it was not wanted.
func Transcript(path string, options Options) (src *record.Source, grew bool, err error) {
	in, err := openTranscript(path)
	if err != nil {
		return nil, false, err
	}
	defer in.close()
	if options.Wanted != nil {
		head, err := in.sniff()
		if err != nil || !options.Wanted(head) {
			return nil, false, err
		}
	}
	in.src.Cues = knowledge.OrBuiltIn(options.Knowledge).CueFingerprint
	session, grew := in.resume(options.Earlier)
	if err := in.read(&session); err != nil {
		return nil, false, err
	}
	cursor, err := json.Marshal(session.Cursor)
	if err != nil {
		return nil, false, err
	}
	src = in.src
	src.Cursor = string(cursor)
	if in.plain {
		src.Edges = in.edgeChecksums(session.Cursor.Offset)
	}
	fill(src, &session, options.Knowledge)
	return src, grew, nil
}

// resume seeks to where the earlier read stopped and returns the session at that point, which shares
// earlier's steps. If the file has changed other than by growing, it returns an empty session.
func (in *input) resume(earlier *record.Source) (session transcript.Session, resumed bool) {
	if !in.plain || earlier == nil {
		return session, false
	}
	if earlier.Reader != Version || earlier.Cues != in.src.Cues || in.src.Size <= earlier.Size {
		return session, false
	}
	var cursor transcript.Cursor
	err := json.Unmarshal([]byte(earlier.Cursor), &cursor)
	if err != nil || in.edgeChecksums(cursor.Offset) != earlier.Edges {
		return session, false
	}
	in.seek(cursor.Offset)
	return transcript.Session{
		Meta:     earlier.Meta,
		Cursor:   cursor,
		Steps:    earlier.Steps,
		Warnings: slices.Clone(earlier.Warnings),
	}, true
}

// Review reads a transcript once, and returns its records and its steps with the text of every message. Reading will
// not resume, so a truncated last line gets a warning. A nil base means the built-in knowledge. onOutput may be nil.
func Review(path string, base *knowledge.Base, onOutput func(string)) (*record.Source, []record.Step, error) {
	in, err := openTranscript(path)
	if err != nil {
		return nil, nil, err
	}
	defer in.close()
	session := transcript.Session{OnOutput: onOutput}
	if err := in.read(&session); err != nil {
		return nil, nil, err
	}
	if in.plain && session.Cursor.Offset < in.src.Size {
		warnOfNextLine(&session, "the last line is cut short")
	}
	fill(in.src, &session, base)
	return in.src, session.Steps, nil
}

func fill(src *record.Source, session *transcript.Session, base *knowledge.Base) {
	src.Meta = session.Meta
	src.Warnings = session.Warnings
	src.Steps = append([]record.Step(nil), session.Steps...) // a copy, because Derive clears the text of messages
	Derive(src, base)
}
