package breach

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/pipeline/internal/gather"
)

// projectWith makes a repository of files, given as name and content, and returns their paths.
func projectWith(t *testing.T, files ...string) (root string, paths []string) {
	t.Helper()
	root = t.TempDir()
	for pair := range slices.Chunk(append([]string{".git/HEAD", ""}, files...), 2) {
		path := filepath.Join(root, pair[0])
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(pair[1]), 0o600); err != nil {
			t.Fatal(err)
		}
		paths = append(paths, path)
	}
	return root, paths[1:]
}

func TestACopyIsReadOnceAndAHugeFileIsNot(t *testing.T) {
	_, files := projectWith(t,
		"AGENTS.md", "Never use npm",
		"CLAUDE.md", "Never use npm\n\nNever use sudo",
		"GEMINI.md", strings.Repeat("a ", 1<<20))
	read := Read(files, "en")
	lines, warnings := read.Enforceable, read.Warnings
	if len(lines) != 2 || lines[0].File != files[0] || lines[1].Line != 3 {
		t.Errorf("got %+v", lines)
	}
	if len(warnings) != 1 || warnings[0].File != files[2] {
		t.Errorf("got %v", warnings)
	}
}

func TestOnlyWhatRanInTheFolderIsABreach(t *testing.T) {
	root, files := projectWith(t, "web/AGENTS.md", "- Never use npm\n- Never edit `gen/`\n- Never push without asking")
	web := filepath.Join(root, "web")
	evidence := snapshot.Evidence{Commands: []record.Command{
		{Key: 1, Session: "a", Text: "npm i", Cwd: web, Outcome: record.Worked},
		{Key: 2, Session: "a", Text: "npm test", Cwd: web, Outcome: record.Worked},
		{Key: 3, Session: "b", Text: "npm i", Cwd: web, Outcome: record.Failed},
		{Key: 4, Session: "blocked", Text: "npm i", Cwd: web, Outcome: record.Denied},
		{Key: 5, Session: "above", Text: "npm i", Cwd: root, Outcome: record.Worked},
		{Key: 6, Session: "a", Text: "git push", Cwd: web, Outcome: record.Worked},
	}}
	edits := []record.Command{
		{Key: 7, Session: "c", Text: "gen/a.go", Cwd: root, Outcome: record.Worked},
		{Key: 8, Session: "c", Text: "web/gen/a.ts", Cwd: root, Outcome: record.Worked},
	}
	evidence.Edits = edits
	lines := Read(files, "en").Enforceable
	Find(lines, CallsOf(gather.Gathered{Evidence: evidence}, nil), nil)

	var sessions []int
	for _, line := range lines {
		sessions = append(sessions, Sessions(line.Drafts...))
	}
	if !slices.Equal(sessions, []int{2, 1, 1}) {
		t.Errorf("got %v", sessions)
	}
	var got []string
	for _, r := range Records(lines) {
		got = append(got, r.Session+" "+r.Command)
	}
	if want := []string{"a npm i", "b npm i", "c "}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
