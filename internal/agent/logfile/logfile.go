// Package logfile reads the logs that are not JSON Lines: documents, and sessions in a database. Such a
// session has the path DATABASE/ID. These logs are always read whole. The hook does not link this package.
package logfile

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"jardim/internal/agent"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
)

const (
	headBytes   = 8 << 10
	maxDocument = 512 << 20
)

// Log is one session.
type Log struct {
	Path     string
	Size     int64
	Modified int64 // Unix nanoseconds

	owner   agent.Agent
	records func(yield func(transcript.Record) bool) error
}

// Origin describes a log's file for a reader. modified is in Unix nanoseconds.
func Origin(path string, modified int64) transcript.Origin {
	return transcript.Origin{
		Path:     path,
		Modified: time.Unix(0, modified).Unix(),
		SHA256:   func(s string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(s))) },
	}
}

// Find returns the log at a path, or nil if the path is not a document or in a database. For a database
// itself, it returns the latest session.
func Find(path string) (*Log, error) {
	if IsDatabase(path) {
		return latestIn(path)
	}
	if database := filepath.Dir(path); IsDatabase(database) {
		return findSession(database, filepath.Base(path))
	}
	if agent.IsLog(path) {
		return nil, nil //nolint:nilnil // as documented
	}
	return findDocument(path)
}

// Read fills an empty session, or only its Meta.
func (l *Log) Read(session *transcript.Session, metaOnly bool) (err error) {
	session.Origin = Origin(l.Path, l.Modified)
	records := func(yield func(transcript.Record) bool) { err = l.records(yield) }
	transcript.ReadRecords(session, l.owner, records, metaOnly)
	return err
}

// IsDocumentPath reports whether a path is named like some agent's document.
func IsDocumentPath(path string) bool {
	return findAgent(func(a documentAgent) bool { return a.IsDocumentPath(path) }) != nil
}

// MayBeDocument reports whether a file that the user named has the extension of a document.
func MayBeDocument(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".json" || extension == ".txt"
}

// documentAgent is an agent with logs that are documents.
type documentAgent interface {
	agent.Agent
	transcript.DocumentFormat
}

func documentOwner(head transcript.Document) documentAgent {
	return findAgent(func(a documentAgent) bool { return a.IsDocument(head) })
}

// findAgent returns the first agent that implements the interface T and matches, or nil.
func findAgent[T agent.Agent](matches func(T) bool) (none T) {
	for _, a := range agent.All() {
		if found, implements := a.(T); implements && matches(found) {
			return found
		}
	}
	return none
}

func findDocument(path string) (*Log, error) {
	head, info, err := readText(path, headBytes)
	owner := documentOwner(head)
	if _, mayBeReordered := head.Member("messages"); owner == nil && mayBeReordered {
		head, info, err = readText(path, maxDocument)
		owner = documentOwner(head)
	}
	if owner == nil || err != nil {
		return nil, err
	}
	records := func(yield func(transcript.Record) bool) error {
		whole, _, err := readText(path, maxDocument) // a longer document is reported as cut short
		if err == nil {
			owner.DocumentRecords(whole)(yield)
		}
		return err
	}
	return &Log{Path: path, Size: info.Size(), Modified: info.ModTime().UnixNano(), owner: owner, records: records}, nil
}

// CheckWrapped returns an error if a file holds a log inside a JSON array, or after some other text.
func CheckWrapped(path string) error {
	head, _, _ := readText(path, headBytes)
	start := bytes.IndexByte(head.Content, '{')
	before := bytes.TrimSpace(head.Content[:max(0, start)])
	if len(before) == 0 || strings.EqualFold(filepath.Ext(path), ".txt") { // a .txt may be any command's output
		return nil
	}
	head.Content = head.Content[start:]
	if owner := documentOwner(head); owner != nil {
		return fmt.Errorf("other text stands before this %s session", owner.Profile().Title)
	}
	s := jsonscan.New(head.Content)
	first := bytes.Join(bytes.Fields(s.Value()), []byte(" "))
	if meta, _ := agent.Sniff(transcript.Origin{}, bytes.NewReader(first)); meta.Agent != "" && before[0] == '[' {
		return errors.New("it is one JSON array, and a transcript has a record on each line")
	}
	return nil
}

func readText(path string, limit int64) (transcript.Document, fs.FileInfo, error) {
	file, err := fsx.Open(path)
	if err != nil {
		return transcript.Document{}, nil, err
	}
	defer file.Close()
	info, statErr := file.Stat()
	content, err := io.ReadAll(io.LimitReader(text.Reader(file), limit))
	if err := cmp.Or(statErr, err); err != nil {
		return transcript.Document{}, nil, fmt.Errorf("%s: %w", path, fsx.Cause(err))
	}
	return transcript.Document{Path: path, Content: content}, info, nil
}
