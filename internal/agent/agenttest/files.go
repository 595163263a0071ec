package agenttest

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jardim/internal/agent/logfile"
	"jardim/internal/agent/transcript"
)

// Write puts files in a new folder, and returns it.
func Write(tb testing.TB, files map[string]string) string {
	tb.Helper()
	folder := tb.TempDir()
	for name, content := range files {
		path := filepath.Join(folder, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600))
		if err != nil {
			tb.Fatal(err)
		}
	}
	return folder
}

// ReadFile reads a log of any kind, as if it was last written at the epoch.
func ReadFile(tb testing.TB, path string) *transcript.Session {
	tb.Helper()
	session := &transcript.Session{Origin: logfile.Origin(path, 0)}
	log, err := logfile.Find(path)
	if log != nil {
		log.Modified = 0
		err = log.Read(session, false)
	} else if err == nil {
		var content []byte
		content, err = os.ReadFile(path)
		readRest(tb, session, string(content))
	}
	if err != nil {
		tb.Fatal(err)
	}
	return session
}

// readsFiles reads each sample as given, and again with a byte order mark and CRLF line ends.
func (s suite) readsFiles(t *testing.T) {
	for _, sample := range s.samples.Stored {
		path := filepath.Join(Write(t, sample.Files), sample.Log)
		s.check(t, sample.Session, ReadFile(t, path))

		resaved := "\ufeff" + strings.ReplaceAll(sample.Files[sample.Log], "\n", "\r\n")
		if err := os.WriteFile(path, []byte(resaved), 0o600); err != nil {
			t.Fatal(err)
		}
		s.check(t, sample.Session, ReadFile(t, path))
	}
}
