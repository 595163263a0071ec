package project

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jardim/internal/base/fsx"
)

func project(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		if err := fsx.Write(filepath.Join(dir, name), []byte(content), fsx.Shared); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestFiles(t *testing.T) {
	dir := project(t, map[string]string{".gitignore": "*.log", "a.log": "", "dist/b": "", "node_modules/c": ""})
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(dir))
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	if got := Files(dir); !slices.Equal(got, []string{".gitignore", "a.log"}) {
		t.Errorf("without git: %v", got)
	}
	if _, err := Git(dir, "init"); err != nil {
		t.Skip("needs git")
	}
	if got := Files(dir); !slices.Equal(got, []string{".gitignore", "dist/b"}) {
		t.Errorf("with git: %v", got)
	}
}

func TestDigestFollowsNamesAndContent(t *testing.T) {
	digest := func(name, content string) string {
		return Digest(project(t, map[string]string{name: content}), []string{name, "missing"})
	}
	first := digest("a", "1")
	if first != digest("a", "1") || first == digest("a", "2") || first == digest("b", "1") {
		t.Error("the digest does not follow just names and content")
	}
}

func TestIsTest(t *testing.T) {
	for want, files := range map[bool]string{
		true:  "a_test.go src/a.spec.ts test_a.py AppTest.java tests/a.rs web/e2e/a.js",
		false: "a.go latest/a.go tests/data.json contest.py",
	} {
		for file := range strings.FieldsSeq(files) {
			if IsTest(file) != want {
				t.Errorf("IsTest(%q) is not %v", file, want)
			}
		}
	}
}
