//go:build unix

package fsx

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestANewFileObeysTheUmask(t *testing.T) {
	dir := t.TempDir()
	kept, fresh := filepath.Join(dir, "kept"), filepath.Join(dir, "fresh")
	err := errors.Join(os.WriteFile(kept, nil, 0o600), os.Chmod(kept, 0o664))
	defer syscall.Umask(syscall.Umask(0o077))
	for path, want := range map[string]fs.FileMode{kept: 0o664, fresh: 0o600} {
		if err := errors.Join(err, Write(path, []byte("x"), Shared)); err != nil {
			t.Fatal(err)
		}
		if info, _ := os.Stat(path); info.Mode().Perm() != want {
			t.Errorf("%s has mode %v", filepath.Base(path), info.Mode())
		}
	}
}
