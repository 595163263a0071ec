package project

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestFingerprintFollowsOnlyContent(t *testing.T) {
	top := t.TempDir()
	dir := filepath.Join(top, "app") // a project may be a folder of a larger repository
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	git := func(args ...string) {
		_, err := Git(top, append([]string{"-c", "user.name=a", "-c", "user.email=a@example.com"}, args...)...)
		must(err)
	}
	write := func(name, content string) { must(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600)) }
	commit := func() {
		git("add", "-A")
		git("commit", "-qm", "x")
	}
	must(os.Mkdir(dir, 0o700))
	git("init", "-q")
	write("a.go", "1")
	wanted := func(file string) bool { return file != "notes" }
	last := Fingerprint(dir, wanted)
	for _, step := range []struct {
		name    string
		do      func()
		changes bool
	}{
		{"a commit", commit, false},
		{"a touch", func() { must(os.Chtimes(filepath.Join(dir, "a.go"), time.Time{}, time.Unix(9, 0))) }, false},
		{"an unwanted file", func() { write("notes", "x") }, false},
		{"a file outside", func() { write("../b.go", "x") }, false},
		{"an edit", func() { write("a.go", "2") }, true},
		{"a new file", func() { write("ação b.go", "1") }, true},
		{"another commit", commit, false},
		{"hiding a file", func() { git("update-index", "--assume-unchanged", "app/a.go") }, false},
		{"a hidden edit", func() { write("a.go", "3") }, true},
		{"a deletion", func() { must(os.Remove(filepath.Join(dir, "ação b.go"))) }, true},
	} {
		step.do()
		now := Fingerprint(dir, wanted)
		if (now != last) != step.changes {
			t.Errorf("%s: changed = %v", step.name, now != last)
		}
		last = now
	}
	changed, err := ChangedSince(dir, Head(dir))
	was, _ := ContentAt(dir, Head(dir), "ação b.go")
	if err != nil || !slices.Equal(changed, []string{"ação b.go"}) || string(was) != "1" {
		t.Errorf("changed %q, %v; it held %q", changed, err, was)
	}
}
