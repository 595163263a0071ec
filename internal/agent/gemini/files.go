package gemini

import (
	"bytes"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
)

const documentPrefix = "session-"

// IsDocumentPath recognises the names of Gemini's old logs, which are single JSON documents.
func (agent) IsDocumentPath(path string) bool {
	inChats := filepath.Base(filepath.Dir(filepath.Dir(path))) == chatsFolder
	return filepath.Ext(path) == ".json" && (inChats || strings.HasPrefix(filepath.Base(path), documentPrefix))
}

// IsDocument recognises an old log by its top-level keys.
func (agent) IsDocument(head transcript.Document) bool {
	_, hasProject := head.Member("projectHash")
	_, hasMessages := head.Member("messages")
	return hasProject && hasMessages
}

// DocumentRecords returns the header and the messages, which have the same form as in newer logs.
func (agent) DocumentRecords(whole transcript.Document) iter.Seq[transcript.Record] {
	return slices.Values(whole.Split("messages"))
}

const chatsFolder = "chats"

// projectOf finds a log's project from the log's path: tmp/<slug>/chats, or a subagent's folder inside it.
func projectOf(log string) string {
	chats := filepath.Dir(log)
	if filepath.Base(chats) != chatsFolder {
		chats = filepath.Dir(chats)
	}
	if filepath.Base(chats) != chatsFolder {
		return ""
	}
	own := filepath.Dir(chats)
	if root, err := fsx.Read(filepath.Join(own, ".project_root")); err == nil {
		return strings.TrimSpace(string(root))
	}
	return listedProject(filepath.Join(filepath.Dir(filepath.Dir(own)), "projects.json"), filepath.Base(own))
}

func listedProject(list, slug string) (project string) {
	content, _ := fsx.Read(list)
	s := jsonscan.New(jsonscan.Value(bytes.TrimSpace(content)).Get("projects"))
	s.Object(func(folder []byte) {
		if s.Value().Is(slug) {
			project = jsonscan.Unescape(folder)
		}
	})
	return project
}

// workspaceIn finds the project's folder in the context that the client sends at the start of a session.
func workspaceIn(context string) string {
	_, rest, found := strings.Cut(context, "**Workspace Directories:**")
	if !found {
		_, rest, _ = strings.Cut(context, "working in the directory:")
	}
	first, _, _ := strings.Cut(strings.TrimSpace(rest), "\n")
	return strings.TrimPrefix(strings.TrimSpace(first), "- ")
}
