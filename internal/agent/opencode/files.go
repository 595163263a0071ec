package opencode

import (
	"bytes"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
)

const sessionPrefix = "ses_"

// IsDocumentPath recognises a file named after a session's id: an export, or a session in the old file store.
func (agent) IsDocumentPath(path string) bool {
	return strings.HasPrefix(filepath.Base(path), sessionPrefix) && filepath.Ext(path) == ".json"
}

// IsDocument recognises an export or a stored session by its session id.
func (agent) IsDocument(head transcript.Document) bool {
	head = withoutBanner(head)
	if _, isExport := head.Member("info"); isExport {
		return bytes.Contains(head.Content, []byte(`"`+sessionPrefix))
	}
	id, _ := head.Member("id")
	_, hasProject := head.Member("projectID")
	return hasProject && strings.HasPrefix(id.Text(), sessionPrefix)
}

// withoutBanner removes the line that the client prints before an export, which is saved with it under 2>&1.
func withoutBanner(export transcript.Document) transcript.Document {
	if bytes.HasPrefix(export.Content, []byte("Exporting session")) {
		export.Content = export.Content[max(0, bytes.IndexAny(export.Content, "\n{")):]
	}
	return export
}

// DocumentRecords returns the session's header and then each message with its parts, in the form of an export.
func (agent) DocumentRecords(whole transcript.Document) iter.Seq[transcript.Record] {
	whole = withoutBanner(whole)
	if _, isExport := whole.Member("info"); isExport {
		return slices.Values(whole.Split("messages"))
	}
	return func(yield func(transcript.Record) bool) {
		if !yield(transcript.Record{Line: 1, JSON: fmt.Appendf(nil, `{"info":%s}`, whole.Content)}) {
			return
		}
		// storage/session/<project>/<session>.json
		storage := filepath.Dir(filepath.Dir(filepath.Dir(whole.Path)))
		id, _ := whole.Member("id")
		for i, file := range fsx.Entries(filepath.Join(storage, "message", filepath.Base(id.Text()))) {
			for _, record := range storedMessage(storage, file) {
				record.Line = i + 2
				if !yield(record) {
					return
				}
			}
		}
	}
}

// storedMessage returns a message with its readable parts, and a warning for each unreadable file. The files'
// names sort by time.
func storedMessage(storage, file string) (records []transcript.Record) {
	var objects [][]byte
	id := strings.TrimSuffix(filepath.Base(file), ".json")
	for i, path := range append([]string{file}, fsx.Entries(filepath.Join(storage, "part", id))...) {
		content, _ := fsx.Read(path)
		s := jsonscan.New([]byte(text.Characters(content)))
		if object := s.Value(); object.IsObject() {
			objects = append(objects, object)
		} else if filepath.Ext(path) == ".json" {
			records = append(records, transcript.Record{Warning: path + " skipped: not a complete JSON object"})
		}
		if i == 0 && objects == nil {
			return records
		}
	}
	return append(records, transcript.Record{JSON: messageRecord(objects[0], objects[1:])})
}

func messageRecord(info []byte, parts [][]byte) []byte {
	return fmt.Appendf(nil, `{"info":%s,"parts":[%s]}`, info, bytes.Join(parts, []byte(",")))
}
