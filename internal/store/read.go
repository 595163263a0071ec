package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"jardim/internal/base/fsx"
	"jardim/internal/base/parallel"
	"jardim/internal/base/text"
	"jardim/internal/store/table"
)

// BatchFunc receives each valid file as it is read, named without its extension. It is called concurrently. An error
// marks the file as damaged.
type BatchFunc func(name string, batch arrow.Record) error

// readFolder returns the number of valid files, and a warning for each damaged one.
func readFolder(dir string, take BatchFunc) (sound int, damaged []text.Warning, err error) {
	paths, err := listFiles(dir)
	if err != nil {
		return 0, nil, err
	}
	damages, faults := make([]error, len(paths)), make([]error, len(paths))
	parallel.For(len(paths), func(i int) { damages[i], faults[i] = readFile(paths[i], take) })
	if err := cmp.Or(faults...); err != nil {
		return 0, nil, err
	}
	for i, damage := range damages {
		if damage != nil {
			damaged = append(damaged, text.Warning{File: paths[i], Message: damage.Error()})
		}
	}
	return len(paths) - len(damaged), damaged, nil
}

func listFiles(dir string) (paths []string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", dir, fsx.Cause(err))
	}
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), extension) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths, nil
}

// readFile returns damage for a corrupt file. It returns err for one that cannot be opened or is from a newer release.
func readFile(path string, take BatchFunc) (damage, err error) {
	content, err := fsx.Read(path)
	if err != nil {
		return nil, err
	}
	batch, damage := table.DecodeIPC(content)
	if errors.Is(damage, table.ErrNewer) {
		return nil, fmt.Errorf("%s: %w", path, damage)
	}
	if damage == nil && take != nil {
		damage = take(batchName(path), batch)
	}
	return damage, nil
}
