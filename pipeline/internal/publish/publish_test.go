package publish

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/project"
	"jardim/internal/read/lessons"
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
		path, err := d.Write(&snapshot.Snapshot{
			Frame: snapshot.Frame{Today: "2026-12-25", Scope: c.scope},
		})
		if err != nil || filepath.Base(path) != c.want {
			t.Errorf("scope %s: got %s, %v", c.scope, path, err)
		}
	}
}

func TestFilesBesideTheReport(t *testing.T) {
	for html, want := range map[bool]string{false: "r.ganchos.json r.md", true: "r.ganchos.json r.html r.md"} {
		folder := t.TempDir()
		d := Destination{Folder: folder, File: filepath.Join(folder, "r.md"), HTML: html}
		if _, err := d.Write(
			&snapshot.Snapshot{Frame: snapshot.Frame{Today: "2026-12-25"}},
		); err != nil ||
			filesIn(folder) != want {
			t.Errorf("got %s, %v", filesIn(folder), err)
		}
	}
}

func TestSpare(t *testing.T) {
	for content, refused := range map[string]bool{"- a lesson": true, "": false, report.Mark("any"): false} {
		path := put(t, filepath.Join(t.TempDir(), "FALHAS.md"), content)
		err := Destination{File: path}.RefuseInputs([]crawl.File{{Path: path, Size: int64(len(content))}})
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
		retro := &snapshot.Retro{Snapshot: &snapshot.Snapshot{}, Findings: []snapshot.Finding{finding}}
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
	const mark = lessons.ReportMark + "retro -->\n"
	path := dirs.InData(retroFolder, "2026-01-01_a_1.md")
	err := errors.Join(fsx.Write(path, []byte(mark+"ran `TOKEN=abc123 deploy`"), fsx.Private),
		RedactReports(dirs, 2, RetroFolder(dirs)))
	if got, _ := os.ReadFile(path); err != nil || string(got) != mark+"ran `TOKEN=[REDACTED] deploy`" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestEarlierReportsAreRedactedAgain(t *testing.T) {
	const secret, command = "abc123xyz", `TOKEN="abc123xyz" deploy <now>`
	d := Destination{Folder: t.TempDir(), HTML: true}
	lesson := &record.Record{Kind: record.Lesson, Problem: command, Project: "a"}
	occurrences := []group.Occurrence{{Record: lesson}}
	s := &snapshot.Snapshot{
		Frame:    snapshot.Frame{Today: "2026-12-25", Top: 3},
		Evidence: snapshot.Evidence{Records: []*record.Record{lesson}},
	}
	s.Groups = []*group.Group{
		{ID: "g", Records: s.Records, Typical: lesson, Occurrences: occurrences, Count: 2, Candidate: true},
	}
	s.Proposals = []protection.Proposal{{Title: command}}
	if _, err := d.Write(s); err != nil {
		t.Fatal(err)
	}
	own := put(t, filepath.Join(d.Folder, "notes.md"), command)
	holders := func() (files []string) {
		for _, path := range fsx.Entries(d.Folder) {
			if content, _ := os.ReadFile(path); strings.Contains(string(content), secret) {
				files = append(files, path)
			}
		}
		return files
	}
	if len(holders()) != 4 {
		t.Fatalf("before, the secret is in %q", holders())
	}
	err := RedactReports(config.Dirs{Data: t.TempDir()}, 1, d.Folder)
	if err != nil || !slices.Equal(holders(), []string{own}) {
		t.Errorf("the secret is in %q: %v", holders(), err)
	}
	if path, err := d.Write(s); err != nil || filepath.Base(path) != "2026-12-25.md" {
		t.Errorf("the files are no longer known as jardim's: %s, %v", path, err)
	}
}

func TestNoOtherFileIsReplacedBesideAReport(t *testing.T) {
	for name, content := range map[string]string{"x.html": "<h1>Mine</h1>", "x.ganchos.json": `[{"id": "mine"}]`} {
		folder := t.TempDir()
		put(t, filepath.Join(folder, name), content)
		err := Destination{Folder: folder, File: filepath.Join(folder, "x.md"), HTML: true}.Prepare()
		if err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}

	d := Destination{Folder: t.TempDir()}
	rules := put(t, filepath.Join(t.TempDir(), "ganchos.json"), "[]")
	if err := os.Symlink(rules, filepath.Join(d.Folder, "2026-12-25.ganchos.json")); err != nil {
		t.Skip(err)
	}
	if path, err := d.Write(
		&snapshot.Snapshot{Frame: snapshot.Frame{Today: "2026-12-25"}},
	); filepath.Base(
		path,
	) != "2026-12-25-2.md" {
		t.Errorf("beside a link: got %s, %v", path, err)
	}
}

func TestReportsStayOutOfGit(t *testing.T) {
	repository := t.TempDir()
	d := Destination{Folder: filepath.Join(repository, "jardim"), HTML: true, OutOfGit: true}
	put(t, filepath.Join(d.Folder, "main.go"), "")
	_, err := project.Git(repository, "init")
	err = errors.Join(err, d.Prepare(), d.Prepare())
	_, errWrite := d.Write(&snapshot.Snapshot{Frame: snapshot.Frame{Today: "2026-12-25"}})
	got := project.Files(repository)
	if errors.Join(err, errWrite) != nil || !slices.Equal(got, []string{"jardim/main.go"}) {
		t.Errorf("git would take %q: %v", got, errors.Join(err, errWrite))
	}
}

func TestALessonIsNotWrittenThroughALink(t *testing.T) {
	repository := t.TempDir()
	private := put(t, filepath.Join(t.TempDir(), "notes.md"), "mine")
	put(t, filepath.Join(repository, ".git", "HEAD"), "")
	if err := os.Symlink(private, filepath.Join(repository, "FALHAS.md")); err != nil {
		t.Skip(err)
	}
	row := lessons.Row{Date: "2026-12-25", Problem: "the build broke", Fix: "pin it"}
	_, _, err := Lesson(config.Dirs{Data: t.TempDir()}, repository, "e000000000001", row)
	if content, _ := os.ReadFile(private); err == nil || string(content) != "mine" {
		t.Errorf("the file holds %q: %v", content, err)
	}
}
