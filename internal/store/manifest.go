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
	manifestFile = "ARQUIVOS"
	missingMark  = ".perdido"
)

// MarksMissing reports whether a file is the note that is left for a missing store file.
func MarksMissing(path string) bool { return strings.HasSuffix(path, missingMark) }

// manifest lists the files that the store should have. It is kept outside their folder, so that deleting the folder is
// noticed.
type manifest struct{ file, dir string }

func manifestOf(dirs config.Dirs) manifest {
	return manifest{file: dirs.InData(manifestFile), dir: dirs.InData(folder)}
}

func (r manifest) paths() (paths []string) {
	listed, _ := fsx.Read(r.file) // an older store has no manifest
	for name := range strings.FieldsSeq(string(listed)) {
		if strings.HasSuffix(name, extension) {
			paths = append(paths, filepath.Join(r.dir, filepath.Base(name)))
		}
	}
	return paths
}

func (r manifest) missing() []string { return slices.DeleteFunc(r.paths(), fsx.IsFile) }

// update adds the files that are there now, and removes those already reported as missing.
func (r manifest) update(told ...string) error {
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

// markMissing leaves a note for each missing file, since the run is about to write a new file of that name.
func (s *Store) markMissing() error {
	missing := s.manifest.missing()
	for _, path := range missing {
		const message = "missing from the store, with any deleted transcripts that it held; " +
			"restore it from a backup. Sources that still exist are read again"
		s.Warnings = append(s.Warnings, text.Warning{File: path, Message: message})
		if err := fsx.Write(path+missingMark, fmt.Appendln(nil, message), fsx.Private); err != nil {
			return err
		}
	}
	return s.manifest.update(missing...)
}
