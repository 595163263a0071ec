// Package store keeps Arrow batches in the data folder. It is not a cache: once
// a transcript is deleted, this is the only evidence left. Every file is
// complete in itself and replaced atomically, so a crash between two writes
// leaves nothing half done.
package store

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/store/table"
)

const (
	folder       = "store"
	formatFile   = "FORMATO"
	lockFile     = "store.lock"
	extension    = ".arrow"
	damagedMark  = ".danificado"
	lockPatience = 30 * time.Minute
	ownerOnly    = 0o700
)

// Store is open and locked.
type Store struct {
	dir      string
	manifest manifest
	unlock   func()
	// Warnings names the files that are missing, or were set aside.
	Warnings []text.Warning
}

// Open locks the store and reads it. waiting is called if another run holds it.
// A store from a newer version is refused before anything is touched.
func Open(dirs config.Dirs, waiting func(), take BatchFunc) (*Store, error) {
	if err := checkFormat(dirs); err != nil {
		return nil, err
	}
	unlock, err := fsx.Lock(dirs.InData(lockFile), lockPatience, waiting)
	if err != nil {
		return nil, err
	}
	s := &Store{dir: dirs.InData(folder), manifest: manifestOf(dirs), unlock: unlock}
	if err := s.load(dirs, take); err != nil {
		unlock()
		return nil, err
	}
	return s, nil
}

// load reads every file before it changes anything, in case one is from a newer release.
func (s *Store) load(dirs config.Dirs, take BatchFunc) error {
	_, damaged, err := readFolder(s.dir, take)
	if err != nil {
		return err
	}
	_ = os.Chmod(dirs.Data, ownerOnly) // it may have been made by hand
	fsx.SweepTemp(s.dir)
	if err := stampFormat(dirs); err != nil {
		return err
	}
	if err := s.markMissing(); err != nil {
		return err
	}
	for _, file := range damaged {
		if err := s.setAside(batchName(file.File), file.Message); err != nil {
			return err
		}
	}
	return nil
}

func checkFormat(dirs config.Dirs) error {
	stated, _ := fsx.Read(dirs.InData(formatFile))
	version, _ := strconv.Atoi(strings.TrimSpace(string(stated)))
	if version <= table.Format {
		return nil
	}
	return fmt.Errorf("the store in %s has format %d, not %d: %w", dirs.Data, version, table.Format, table.ErrNewer)
}

func stampFormat(dirs config.Dirs) error {
	return fsx.Write(dirs.InData(formatFile), fmt.Appendln(nil, table.Format), fsx.Private)
}

func (s *Store) pathOf(name string) string { return filepath.Join(s.dir, name+extension) }

func batchName(path string) string { return strings.TrimSuffix(filepath.Base(path), extension) }

// setAside renames a file that cannot be used, and adds a warning.
func (s *Store) setAside(name, cause string) error {
	path := s.pathOf(name)
	aside := freeName(path + damagedMark)
	if err := os.Rename(path, aside); err != nil {
		return fmt.Errorf("%s is damaged (%s) and cannot be set aside: %w", path, cause, fsx.Cause(err))
	}
	const format = "damaged (%s) and set aside as %s; sources that still exist are read again"
	s.Warnings = append(s.Warnings, text.Warning{File: path, Message: fmt.Sprintf(format, cause, filepath.Base(aside))})
	return s.manifest.update(path)
}

// freeName numbers a path if a file already has it.
func freeName(path string) string {
	free := path
	for n := 2; fsx.IsFile(free); n++ {
		free = fmt.Sprintf("%s-%d", path, n)
	}
	return free
}

// Write replaces one file.
func (s *Store) Write(name string, batch arrow.Record) error {
	content, err := table.EncodeIPC(batch)
	if err != nil {
		return err
	}
	return fsx.Write(s.pathOf(name), content, fsx.Private)
}

// Close lets other runs in.
func (s *Store) Close() {
	_ = s.manifest.update() // the next run updates it again
	s.unlock()
}

// Inspect reads the store without locking or changing it. It returns the number of valid files, the damaged or missing
// ones, and the files and notes that earlier runs set aside.
func Inspect(dirs config.Dirs) (sound int, damaged []text.Warning, aside []string, err error) {
	if err := checkFormat(dirs); err != nil {
		return 0, nil, nil, err
	}
	sound, damaged, err = readFolder(dirs.InData(folder), nil)
	for _, path := range manifestOf(dirs).missing() {
		damaged = append(damaged, text.Warning{File: path, Message: "missing from the store"})
	}
	entries, _ := os.ReadDir(dirs.InData(folder))
	for _, entry := range entries {
		if text.ContainsAny(entry.Name(), damagedMark, missingMark) {
			aside = append(aside, dirs.InData(folder, entry.Name()))
		}
	}
	return sound, damaged, aside, err
}

// IsBusy reports whether another process has the store open.
func IsBusy(dirs config.Dirs) bool {
	unlock, err := fsx.Lock(dirs.InData(lockFile), 0, nil)
	if err == nil {
		unlock()
	}
	return err != nil
}
