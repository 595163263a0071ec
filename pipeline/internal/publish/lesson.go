package publish

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/project"
	"jardim/internal/read/lessons"
	"jardim/internal/read/redact"
)

const failureLogName = "FALHAS.md"

// Lesson adds a row that cites some evidence to a project's failure log, and returns
// its file:line. added is false if a row cited that evidence already.
func Lesson(dirs config.Dirs, folder, evidenceID string, row lessons.Row) (place string, added bool, err error) {
	unlock, err := fsx.Lock(dirs.InData("licao.lock"), time.Minute, nil)
	if err != nil {
		return "", false, err
	}
	defer unlock()

	path := failureLog(folder)
	if err := project.CheckWrite(path); err != nil {
		return "", false, fmt.Errorf("%s: %w", path, err)
	}
	data, err := fsx.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", false, err
	}
	if line, cited := lineCiting(path, data, evidenceID); cited {
		return fmt.Sprintf("%s:%d", path, line), false, nil
	}

	row.Problem = redact.Text(row.Problem)
	row.Fix = redact.Text(row.Fix) + " " + lessons.EvidenceTag(evidenceID)
	data, line, err := lessons.Insert(data, row)
	if err != nil {
		return "", false, fmt.Errorf("%s: %w", path, err)
	}
	if _, readsBack := lineCiting(path, data, evidenceID); !readsBack {
		const format = "%s: the row would not be read back as a lesson; say what broke with --problema"
		return "", false, fmt.Errorf(format, path)
	}
	return fmt.Sprintf("%s:%d", path, line), true, fsx.Write(path, data, fsx.Shared)
}

func lineCiting(path string, data []byte, evidenceID string) (line int, found bool) {
	rows, _ := lessons.Parse(path, data)
	for _, r := range rows {
		if r.Evidence == evidenceID {
			return r.Line, true
		}
	}
	return 0, false
}

// failureLog finds the project's FALHAS.md in any letter case, at the top or in docs.
func failureLog(folder string) string {
	for _, dir := range [...]string{folder, filepath.Join(folder, "docs")} {
		for _, path := range fsx.Entries(dir) {
			if strings.EqualFold(filepath.Base(path), failureLogName) {
				return path
			}
		}
	}
	return filepath.Join(folder, failureLogName)
}
