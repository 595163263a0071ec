// Package extract turns one file's bytes into records, and sources into Arrow
// batches. It decides nothing about projects, copies or groups.
package extract

import (
	"fmt"
	"io"
	"os"

	"github.com/apache/arrow/go/v17/arrow"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/lessons"
	"jardim/internal/store"
)

// Version is raised whenever extraction or redaction changes. Files that still exist are then read again, and
// the other sources are updated from their stored steps.
const Version = 5

// open returns a file and a source that describes it as it is now.
func open(path string) (*os.File, *record.Source, error) {
	file, err := fsx.Open(path)
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err != nil {
		_ = file.Close()
		return nil, nil, err
	}
	src := &record.Source{Path: path, Size: info.Size(), Modified: info.ModTime().UnixNano(), Reader: Version}
	return file, src, nil
}

// Lessons reads a lesson file.
func Lessons(path string) (*record.Source, error) { return readLessons(path, lessons.Parse) }

// LessonsIfLog reads a file that may not be a lesson file. If it is not, the source has no records.
func LessonsIfLog(path string) (*record.Source, error) {
	src, err := readLessons(path, lessons.ParseIfLog)
	if err == nil {
		src.Cursor = record.ReadIfLog
	}
	return src, err
}

func readLessons(path string, parse func(string, []byte) ([]record.Record, []text.Warning)) (*record.Source, error) {
	file, src, err := open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if src.Size > lessons.MaxBytes {
		src.Warnings = []text.Warning{{Message: fmt.Sprintf("file skipped: larger than %d MB", lessons.MaxBytes>>20)}}
		return src, nil
	}
	data := make([]byte, src.Size)
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, fmt.Errorf("%s: %w", path, fsx.Cause(err))
	}
	src.Records, src.Warnings = parse(path, data)
	return src, nil
}

// Batch returns sources as one Arrow batch, a row for each.
func Batch(sources []*record.Source) arrow.Record { return store.Sources.Batch(sources) }

// Sources is the inverse of Batch.
func Sources(batch arrow.Record) ([]record.Source, error) { return store.Sources.Rows(batch) }
