package transcript

import (
	"bytes"
	"iter"
	"slices"

	"jardim/internal/base/jsonscan"
)

// Record is the equivalent of a line, in a log that is not JSON Lines.
type Record struct {
	Line    int
	JSON    []byte
	Warning string // set instead of JSON if the record could not be read
}

// DocumentFormat is a format with logs that are single documents instead of JSON Lines.
type DocumentFormat interface {
	// IsDocumentPath reports whether a path is named like one of the agent's documents.
	IsDocumentPath(path string) bool
	// IsDocument reports whether a file of any name is one of the agent's documents, given its first bytes.
	IsDocument(head Document) bool
	// DocumentRecords splits a document into records for the agent's Reader.
	DocumentRecords(whole Document) iter.Seq[Record]
}

// DatabaseFormat is a format whose sessions are stored in a SQLite database.
type DatabaseFormat interface {
	IsDatabaseName(name string) bool
	// Sessions lists all sessions or, if id is not "", only that session.
	Sessions(db Database, id string) ([]SessionInfo, error)
	// Records yields a session's records for the agent's Reader.
	Records(db Database, id string, yield func(Record) bool) error
}

// Database runs a query and yields its rows as text, with "" for NULL.
type Database func(query string, args ...any) iter.Seq2[[]string, error]

// SessionInfo is a session in a database.
type SessionInfo struct {
	ID, Parent string
	Size       int64 // in any unit, as long as it grows with the session
	Modified   int64 // Unix nanoseconds
}

// Document is a file, as UTF-8.
type Document struct {
	Path    string
	Content []byte
}

// Member returns a member of the document's object. If the document is cut short, value may be nil though the
// key is present.
func (d Document) Member(key string) (value jsonscan.Value, present bool) {
	s := jsonscan.New(d.Content)
	s.Object(func(name []byte) {
		if string(name) == key {
			value, present = s.Value(), true
			s.Stop()
		}
	})
	return value, present
}

// Split returns the document's object without the named list, followed by each element of that list. For a
// damaged document, it returns the records before the damage and a warning.
func (d Document) Split(list string) []Record {
	var members [][]byte
	var elements []Record
	s := jsonscan.New(d.Content)
	line, counted := 1, 0
	lineNow := func() int {
		line += bytes.Count(d.Content[counted:s.Offset()], []byte("\n"))
		counted = s.Offset()
		return line
	}
	s.Object(func(key []byte) {
		if string(key) == list {
			s.Array(func() { elements = append(elements, Record{Line: lineNow(), JSON: s.Value()}) })
		} else if value := s.Value(); value != nil {
			members = append(members, slices.Concat(jsonscan.Quoted(key), []byte(":"), value))
		}
	})
	elements = slices.DeleteFunc(elements, func(r Record) bool { return r.JSON == nil })
	if s.Failed() {
		elements = append(elements, Record{Line: lineNow(), Warning: "the rest is cut short, or is not JSON"})
	}
	head := slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}"))
	return append([]Record{{Line: 1, JSON: head}}, elements...)
}

// ReadRecords fills an empty session. With metaOnly, it stops once the session's folder is known.
func ReadRecords(session *Session, format Format, records iter.Seq[Record], metaOnly bool) {
	session.Agent = format.Name()
	d := newDecoder(session, []Format{format})
	d.MetaOnly = metaOnly
	for record := range records {
		d.Line = record.Line
		if record.Warning != "" {
			d.warn(record.Warning)
		} else if !d.addLine(record.JSON).whole {
			d.warn("record skipped: not a complete JSON object")
		}
		if metaOnly && d.Cwd != "" {
			break
		}
	}
	session.Steps = slices.DeleteFunc(session.Steps, isDropped)
}
