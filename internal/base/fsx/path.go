package fsx

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// Cause strips the operation and path from a file error, for messages that
// name the file themselves.
func Cause(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		return path.Err
	}
	if link, ok := errors.AsType[*os.LinkError](err); ok {
		return link.Err
	}
	return err
}

// Open opens a regular file. It refuses a FIFO, which would block for ever.
func Open(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, cmp.Or(regular(path), fmt.Errorf("%s: %w", path, Cause(err)))
	}
	info, err := file.Stat()
	if err := regularBy(path, info, err); err != nil {
		_ = file.Close()
		return nil, err
	}
	return file, nil
}

// Read returns the content of a regular file.
func Read(path string) ([]byte, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var content bytes.Buffer
	if info, err := file.Stat(); err == nil {
		content.Grow(int(info.Size()) + bytes.MinRead)
	}
	if _, err := content.ReadFrom(file); err != nil {
		return nil, fmt.Errorf("%s: %w", path, Cause(err))
	}
	return content.Bytes(), nil
}

func regular(path string) error {
	info, err := os.Stat(path)
	return regularBy(path, info, err)
}

// regularBy takes what a Stat of the path returned.
func regularBy(path string, info fs.FileInfo, err error) error {
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", path, Cause(err))
	case info.IsDir():
		return fmt.Errorf("%s: is a folder, not a file", path)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s: not a regular file", path)
	}
	return nil
}

// IsFile reports whether path is, or links to, a regular file.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsDir reports whether path is, or links to, a folder.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Real resolves the symlinks in as much of path as exists.
func Real(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if dir := filepath.Dir(path); dir != path && filepath.IsAbs(path) {
		return filepath.Join(Real(dir), filepath.Base(path))
	}
	return path
}

// Within reports whether path is dir or lies below it. Both must be clean.
func Within(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	if !ok || dir == "" {
		return false
	}
	isRoot := os.IsPathSeparator(dir[len(dir)-1])
	return rest == "" || isRoot || os.IsPathSeparator(rest[0])
}

// Deepest returns the innermost of the folders that a path is within, or "".
func Deepest(folders []string, path string) (deepest string) {
	for _, folder := range folders {
		if len(folder) > len(deepest) && Within(path, folder) {
			deepest = folder
		}
	}
	return deepest
}

// Abs expands a leading ~ and makes path absolute.
func Abs(path string) string {
	if path == "~" || strings.HasPrefix(path, "~/") || strings.HasPrefix(path, `~\`) {
		if home, err := os.UserHomeDir(); err == nil {
			path = filepath.Join(home, path[1:])
		}
	}
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// Folder returns the absolute form of a folder that the user named, or says
// why it is not one.
func Folder(role, path string) (string, error) {
	abs := Abs(path)
	info, err := os.Stat(abs)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%s %s does not exist", role, abs)
	case err != nil:
		return "", fmt.Errorf("%s %s: %w", role, abs, Cause(err))
	case !info.IsDir():
		return "", fmt.Errorf("%s %s is a file, not a folder", role, abs)
	}
	return abs, nil
}

// Entries returns the paths in a folder, by name, or none if it cannot be listed.
func Entries(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		paths = append(paths, filepath.Join(dir, entry.Name()))
	}
	return paths
}
