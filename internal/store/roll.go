package store

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
)

const (
	rollFile    = "ARQUIVOS"
	missingMark = ".perdido"
)

// MarksMissing is true of the note that stands for a file which went missing.
func MarksMissing(path string) bool { return strings.HasSuffix(path, missingMark) }

// roll lists the files that the store should have. It is kept outside their folder, so that it outlasts all of them.
type roll struct{ file, dir string }

func rollOf(dirs config.Dirs) roll {
	return roll{file: dirs.InData(rollFile), dir: dirs.InData(folder)}
}

func (r roll) paths() (paths []string) {
	listed, _ := fsx.Read(r.file) // a store that has none yet misses nothing
	for name := range strings.FieldsSeq(string(listed)) {
		if strings.HasSuffix(name, extension) {
			paths = append(paths, filepath.Join(r.dir, filepath.Base(name)))
		}
	}
	return paths
}

func (r roll) missing() []string { return slices.DeleteFunc(r.paths(), fsx.IsFile) }

// take adds the files that are there now, and strikes off those whose loss has been told.
func (r roll) take(told ...string) error {
	present, err := listFiles(r.dir)
	if err != nil {
		return err
	}
	paths := slices.DeleteFunc(r.paths(), func(path string) bool { return slices.Contains(told, path) })
	paths = append(paths, present...)
	var listed []byte
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		listed = fmt.Appendln(listed, filepath.Base(path))
	}
	return fsx.Write(r.file, listed, fsx.Private)
}

// markMissing leaves a note for each file that has gone, since the run is about to write another of its name.
func (s *Store) markMissing() error {
	missing := s.roll.missing()
	for _, path := range missing {
		const message = "missing from the store, with any deleted transcripts that it held; " +
			"restore it from a backup. Sources that still exist are read again"
		s.Warnings = append(s.Warnings, text.Warning{File: path, Message: message})
		if err := fsx.Write(path+missingMark, fmt.Appendln(nil, message), fsx.Private); err != nil {
			return err
		}
	}
	return s.roll.take(missing...)
}
