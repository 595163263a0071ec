// Package store keeps Arrow batches in the data folder. It is not a cache: once
// a transcript is deleted, this is the only evidence left. Every file is
// complete in itself and replaced atomically, so a crash between two writes
// leaves nothing half done.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"golang.org/x/sync/errgroup"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/setup/config"
	"jardim/internal/store/table"
)

const (
	folder      = "store"
	formatFile  = "FORMATO"
	extension   = ".arrow"
	damagedMark = ".danificado"
	patience    = 30 * time.Minute
)

// Store is open and locked.
type Store struct {
	dir    string
	unlock func()
	// Batches holds each sound file's content, by its name without the extension.
	Batches map[string]arrow.Record
	// Warnings names the files that were set aside.
	Warnings []text.Warning
}

// Open locks the store and reads it. waiting is called if another run holds it.
// A store from a newer version is refused before anything is touched.
func Open(dirs config.Dirs, waiting func()) (*Store, error) {
	s := &Store{dir: dirs.InData(folder)}
	if err := checkFormat(dirs); err != nil {
		return nil, err
	}
	var err error
	if s.unlock, err = fsx.Lock(dirs.InData("store.lock"), patience, waiting); err != nil {
		return nil, err
	}
	var damaged []text.Warning
	if s.Batches, damaged, err = read(s.dir); err == nil {
		_ = os.Chmod(dirs.Data, 0o700) // it may have been made by hand
		fsx.SweepTemp(s.dir)
		err = fsx.Write(dirs.InData(formatFile), fmt.Appendln(nil, table.Format), fsx.Private)
	}
	for i := 0; err == nil && i < len(damaged); i++ {
		err = s.SetAside(strings.TrimSuffix(filepath.Base(damaged[i].File), extension), damaged[i].Message)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func checkFormat(dirs config.Dirs) error {
	stated, _ := fsx.Read(dirs.InData(formatFile))
	if version, _ := strconv.Atoi(strings.TrimSpace(string(stated))); version > table.Format {
		return fmt.Errorf("the store in %s has format %d, not %d: %w", dirs.Data, version, table.Format, table.ErrNewer)
	}
	return nil
}

func read(dir string) (batches map[string]arrow.Record, damaged []text.Warning, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, fmt.Errorf("%s: %w", dir, fsx.Cause(err))
	}
	found, faults := make([]arrow.Record, len(entries)), make([]error, len(entries))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); strings.HasSuffix(path, extension) {
			readers.Go(func() error {
				data, err := fsx.Read(path) // a file that cannot be read now is not damaged
				if err == nil {
					if found[i], faults[i] = table.DecodeIPC(data); errors.Is(faults[i], table.ErrNewer) {
						return fmt.Errorf("%s: %w", path, faults[i])
					}
				}
				return err
			})
		}
	}
	if err := readers.Wait(); err != nil {
		return nil, nil, err
	}
	batches = map[string]arrow.Record{}
	for i, entry := range entries {
		if faults[i] != nil {
			damaged = append(damaged, text.Warning{File: filepath.Join(dir, entry.Name()), Message: faults[i].Error()})
		} else if found[i] != nil {
			batches[strings.TrimSuffix(entry.Name(), extension)] = found[i]
		}
	}
	return batches, damaged, nil
}

// SetAside renames a file that cannot be used, and says so.
func (s *Store) SetAside(name, cause string) error {
	path := filepath.Join(s.dir, name+extension)
	aside := path + damagedMark
	for n := 2; fsx.IsFile(aside); n++ {
		aside = fmt.Sprintf("%s%s-%d", path, damagedMark, n)
	}
	if err := os.Rename(path, aside); err != nil {
		return fmt.Errorf("%s is damaged (%s) and cannot be set aside: %w", path, cause, fsx.Cause(err))
	}
	delete(s.Batches, name)
	s.Warnings = append(s.Warnings, text.Warning{File: path, Message: fmt.Sprintf("damaged (%s) and set aside as %s; sources that still exist are read again", cause, filepath.Base(aside))})
	return nil
}

// Write replaces one file.
func (s *Store) Write(name string, batch arrow.Record) error {
	data, err := table.EncodeIPC(batch)
	if err != nil {
		return err
	}
	return fsx.Write(filepath.Join(s.dir, name+extension), data, fsx.Private)
}

// Close lets other runs in.
func (s *Store) Close() { s.unlock() }

// Inspect reads the store without locking or changing it. It returns the number
// of sound files, the damaged ones, and those that were set aside earlier.
func Inspect(dirs config.Dirs) (sound int, damaged []text.Warning, aside []string, err error) {
	if err := checkFormat(dirs); err != nil {
		return 0, nil, nil, err
	}
	batches, damaged, err := read(dirs.InData(folder))
	entries, _ := os.ReadDir(dirs.InData(folder))
	for _, entry := range entries {
		if strings.Contains(entry.Name(), damagedMark) {
			aside = append(aside, dirs.InData(folder, entry.Name()))
		}
	}
	return len(batches), damaged, aside, err
}
