package publish

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"jardim/internal/base/fsx"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/read/lessons"
	"jardim/internal/setup/config"
	"jardim/pipeline/internal/crawl"
	"jardim/report"
)

func put(t *testing.T, path, content string) string {
	t.Helper()
	if err := fsx.Write(path, []byte(content), fsx.Private); err != nil {
		t.Fatal(err)
	}
	return path
}

func filesIn(folder string) string {
	entries, _ := os.ReadDir(folder)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return strings.Join(names, " ")
}

func TestReportReplacesOnlyItsOwn(t *testing.T) {
	d := Destination{Folder: t.TempDir()}
	put(t, filepath.Join(d.Folder, "2026-12-25.md"), "my own notes")
	for _, c := range []struct{ scope, want string }{
		{"a", "2026-12-25-2.md"}, {"b", "2026-12-25-3.md"}, {"a", "2026-12-25-2.md"},
	} {
		path, err := d.Write(&snapshot.Snapshot{Today: "2026-12-25", Scope: c.scope})
		if err != nil || filepath.Base(path) != c.want {
			t.Errorf("scope %s: got %s, %v", c.scope, path, err)
		}
	}
}

func TestFilesBesideTheReport(t *testing.T) {
	for html, want := range map[bool]string{false: "r.ganchos.json r.md", true: "r.ganchos.json r.html r.md"} {
		folder := t.TempDir()
		d := Destination{Folder: folder, File: filepath.Join(folder, "r.md"), HTML: html}
		if _, err := d.Write(&snapshot.Snapshot{Today: "2026-12-25"}); err != nil || filesIn(folder) != want {
			t.Errorf("got %s, %v", filesIn(folder), err)
		}
	}
}

func TestSpare(t *testing.T) {
	for content, refused := range map[string]bool{"- a lesson": true, "": false, report.Mark("any"): false} {
		path := put(t, filepath.Join(t.TempDir(), "FALHAS.md"), content)
		err := Destination{File: path}.Spare([]crawl.File{{Path: path, Size: int64(len(content))}})
		if (err != nil) != refused {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

func TestRetrosAreKeptAndForgotten(t *testing.T) {
	dirs := config.Dirs{Data: t.TempDir()}
	for _, r := range []*record.Record{
		{Kind: record.Correction, Project: "Minha Loja", Date: "2026-01-01"},
		{Kind: record.Correction, Project: "Minha Loja"},
		{Kind: record.Correction, Project: "blog", Date: "2026-01-01"},
		{Kind: record.Deviation, Project: "not worth keeping"},
	} {
		finding := snapshot.Finding{Group: &group.Group{Typical: r}, Records: []*record.Record{r}}
		retro := &snapshot.Retro{Overview: &snapshot.Snapshot{}, Findings: []snapshot.Finding{finding}}
		if err := KeepRetro(dirs, retro, "2026-12-25"); err != nil {
			t.Fatal(err)
		}
	}
	err := ForgetRetros(dirs, "Minha Loja", func(date string) bool { return date < "2026-06-01" })
	want := regexp.MustCompile(`^2026-01-01_blog_\w{8}\.md 2026-12-25_minha-loja_\w{8}\.md$`)
	if got := filesIn(dirs.InData(retroFolder)); err != nil || !want.MatchString(got) {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestLessonIsAddedOnceAndRedacted(t *testing.T) {
	dirs, project := config.Dirs{Data: t.TempDir()}, t.TempDir()
	path := put(t, filepath.Join(project, "docs", "falhas.md"), "| data | o que quebrou | correção |\n|---|---|---|\n")
	row := lessons.Row{Date: "2026-12-25", Problem: "TOKEN=abc123 vazou", Fix: "trocar SECRET=abc123"}
	for _, wantAdded := range []bool{true, false} {
		place, added, err := Lesson(dirs, project, "e0123456789ab", row)
		if place != path+":3" || added != wantAdded || err != nil {
			t.Errorf("got %s, %v, %v", place, added, err)
		}
	}
	if content, _ := os.ReadFile(path); strings.Contains(string(content), "abc123") {
		t.Errorf("the secret is in %s", content)
	}
}

func TestSavedRetrosAreRedactedAgain(t *testing.T) {
	dirs := config.Dirs{Data: t.TempDir()}
	path := dirs.InData(retroFolder, "2026-01-01_a_1.md")
	err := errors.Join(fsx.Write(path, []byte("ran `TOKEN=abc123 deploy`"), fsx.Private), RedactRetros(dirs, 2))
	if got, _ := os.ReadFile(path); err != nil || string(got) != "ran `TOKEN=[REDACTED] deploy`" {
		t.Errorf("got %q, %v", got, err)
	}
}
