// Package fsx holds the one way jardim writes a file, and the path tests that
// every other package would otherwise write again.
package fsx

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Modes of the files that Write creates, before the umask.
const (
	Private fs.FileMode = 0o600
	Shared  fs.FileMode = 0o644
)

// Write replaces path with data, or leaves it as it was. A symlink keeps
// pointing at its target and an existing file keeps its mode.
func Write(path string, data []byte, mode fs.FileMode) error {
	target := FollowLink(path)
	if err := write(target, data, mode); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, Cause(err))
	}
	return nil
}

func write(path string, data []byte, mode fs.FileMode) error {
	if info, err := os.Stat(path); err == nil {
		if info.IsDir() {
			return errors.New("it is a folder")
		}
		if !info.Mode().IsRegular() {
			// Renaming over a device such as /dev/null would destroy it.
			return os.WriteFile(path, data, mode)
		}
		mode = info.Mode().Perm()
		if info.Size() == int64(len(data)) && holds(path, data) {
			return nil
		}
	}
	err := replace(path, data, mode)
	if err == nil {
		syncFolder(filepath.Dir(path))
		SweepOldTemp(filepath.Dir(path))
	}
	return err
}

func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync() // Windows cannot sync a folder
		_ = folder.Close()
	}
}

func holds(path string, data []byte) bool {
	old, err := os.ReadFile(path)
	return err == nil && bytes.Equal(old, data)
}

// replace renames a complete file over path, so that no reader sees half of it.
func replace(path string, data []byte, mode fs.FileMode) error {
	dir := filepath.Dir(path)
	if err := MakeDir(dir, mode); err != nil {
		return err
	}
	// os.CreateTemp has its own mode, and a later chmod would override the umask.
	name := filepath.Join(dir, fmt.Sprint(tempMark, rand.Uint64()))
	temp, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil {
		_ = temp.Chmod(old.Mode().Perm()) // FAT and some network mounts have no modes
	}
	_, err = temp.Write(data)
	err = cmp.Or(err, temp.Sync(), temp.Close())
	if err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}

// MakeDir creates a folder fit for files of the given mode.
func MakeDir(dir string, files fs.FileMode) error {
	const groupAndOthers = 0o077
	mode := fs.FileMode(0o755)
	if files&groupAndOthers == 0 {
		mode = 0o700
	}
	err := os.MkdirAll(dir, mode)
	if blocked, ok := errors.AsType[*fs.PathError](err); ok && IsFile(blocked.Path) {
		return fmt.Errorf("%s is a file, not a folder", blocked.Path)
	}
	return err
}

// FollowLink resolves symlinks, including one whose target does not exist yet.
func FollowLink(path string) string {
	const maxLinks = 40 // as in Linux; a loop ends here
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(Real(filepath.Dir(path)), target)
		}
		path = target
	}
	return path
}

// Append adds data in one write, so that parallel writers never interleave.
func Append(path string, data []byte) error {
	if err := MakeDir(filepath.Dir(path), Private); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, Private)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

// Remove deletes a file, if it is there.
func Remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
