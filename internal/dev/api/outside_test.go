package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// Inside this module an example may import internal packages, and so prove nothing about what a caller can do.
func TestExamplesWorkFromAnotherModule(t *testing.T) {
	loadToday(t) // so that a change to the code that they run is not answered from the test cache
	examples, err := filepath.Glob(filepath.Join(repository, "*", "example_test.go"))
	if err != nil || len(examples) == 0 {
		t.Fatalf("no public package has an example_test.go: %v", err)
	}
	outside := newOutsideModule(t)
	for _, example := range examples {
		from := filepath.Dir(example)
		to := filepath.Join(outside, filepath.Base(from))
		copyInto(t, to, example)
		copyTestdata(t, to, from)
	}
	if _, err := runGo(t.Context(), outside, "test", "-vet=off", "./..."); err != nil {
		t.Error(err)
	}
}

// newOutsideModule makes a module that requires this one. It starts from this one's
// requirements and checksums, so that it needs nothing that is not downloaded already.
func newOutsideModule(t *testing.T) string {
	t.Helper()
	root, err := filepath.Abs(repository)
	if err != nil {
		t.Fatal(err)
	}
	outside := t.TempDir()
	copyInto(t, outside, filepath.Join(root, "go.mod"))
	copyInto(t, outside, filepath.Join(root, "go.sum"))
	_, err = runGo(t.Context(), outside, "mod", "edit",
		"-module=example.com/outside", "-require="+modulePath+"@v0.0.0", "-replace="+modulePath+"="+root)
	if err != nil {
		t.Fatal(err)
	}
	return outside
}

func copyInto(t *testing.T, folder, file string) {
	t.Helper()
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, filepath.Base(file)), content, 0o600); err != nil {
		t.Fatal(err)
	}
}

// copyTestdata brings along the files that a package's examples may read.
func copyTestdata(t *testing.T, to, from string) {
	t.Helper()
	err := os.CopyFS(filepath.Join(to, "testdata"), os.DirFS(filepath.Join(from, "testdata")))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
}
