package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"golang.org/x/sync/errgroup"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/store/table"
)

// A batchFile that has been read holds either its batch or what is wrong with it.
type batchFile struct {
	path   string
	batch  arrow.Record
	damage error
}

// readFolder returns the sound batches by name, and a warning for each damaged file.
func readFolder(dir string) (batches map[string]arrow.Record, damaged []text.Warning, err error) {
	files, err := listFiles(dir)
	if err != nil {
		return nil, nil, err
	}
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range files {
		readers.Go(file.read)
	}
	if err := readers.Wait(); err != nil {
		return nil, nil, err
	}
	batches = map[string]arrow.Record{}
	for _, file := range files {
		if file.damage != nil {
			damaged = append(damaged, text.Warning{File: file.path, Message: file.damage.Error()})
		} else {
			batches[batchName(file.path)] = file.batch
		}
	}
	return batches, damaged, nil
}

func listFiles(dir string) ([]*batchFile, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", dir, fsx.Cause(err))
	}
	var files []*batchFile
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), extension) {
			files = append(files, &batchFile{path: filepath.Join(dir, entry.Name())})
		}
	}
	return files, nil
}

// read fails for a file that cannot be read now, or that a newer version wrote: neither is damaged.
func (f *batchFile) read() error {
	data, err := fsx.Read(f.path)
	if err != nil {
		return err
	}
	f.batch, f.damage = table.DecodeIPC(data)
	if errors.Is(f.damage, table.ErrNewer) {
		return fmt.Errorf("%s: %w", f.path, f.damage)
	}
	return nil
}
