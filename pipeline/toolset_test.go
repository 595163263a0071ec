package pipeline

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

func TestLessonsAboutAProjectsTools(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "go.mod"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	tools := toolsetOf(folder, []record.Command{{Text: "cd web && ffmpeg -i a.mp4 | grep x"}})
	for problem, want := range map[string]string{
		"ffmpeg cut the last second":   "[ffmpeg]",
		"`go test` cached a stale run": "[go]",
		"the page would not go away":   "[]",
		"`grep` missed the file":       "[]",
		"docker filled the disk":       "[]",
	} {
		r := &record.Record{Kind: record.Lesson, Problem: problem, Fix: "pass the right option"}
		var got []string
		g := &group.Group{Records: []*record.Record{r}, Typical: r, Worthwhile: true}
		for _, lesson := range tools.LessonsIn([]*group.Group{g}) {
			got = append(got, lesson.Tool)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%q: got %v, want %s", problem, got, want)
		}
	}
}
