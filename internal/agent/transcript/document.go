package transcript

import (
	"bytes"
	"iter"
	"slices"

	"jardim/internal/base/jsonscan"
)

// Record stands for a line, in a log that is not JSON Lines.
type Record struct {
	Line    int
	JSON    []byte
	Warning string // why there is none at this place
}

// DocumentFormat is a format that also has logs which are written whole.
type DocumentFormat interface {
	// IsDocumentPath reports whether a path is that of such a log, in the agent's own folder.
	IsDocumentPath(path string) bool
	// IsDocument reports whether a file of any name is one, given its first bytes.
	IsDocument(head Document) bool
	// DocumentRecords yields what the agent's Reader takes.
	DocumentRecords(whole Document) iter.Seq[Record]
}

// DatabaseFormat is a format whose sessions lie in a SQLite database.
type DatabaseFormat interface {
	IsDatabaseName(name string) bool
	// Sessions lists each once, or only the one with an id that is not "".
	Sessions(db Database, id string) ([]SessionInfo, error)
	// Records yields what the agent's Reader takes.
	Records(db Database, id string, yield func(Record) bool) error
}

// Database answers a query with rows of text, where NULL is "".
type Database func(query string, args ...any) iter.Seq2[[]string, error]

// SessionInfo is a session in a database.
type SessionInfo struct {
	ID, Parent string
	Size       int64 // in any unit that grows with it
	Modified   int64 // Unix nanoseconds
}

// Document is a file, as UTF-8.
type Document struct {
	Path    string
	Content []byte
}

// Member returns a value of the document's object, as far as it can be read.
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

// Split returns the document's object without one of its lists, and then each element of that list.
// Of a damaged document it returns what comes before the damage, and a fault.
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

// ReadRecords fills an empty session. If only its Meta is wanted, it stops once the folder is known.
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
