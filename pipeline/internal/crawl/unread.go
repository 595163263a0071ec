package crawl

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/parallel"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/read/lessons"
)

const (
	stateFile = "nao-lidos.json" // in the data folder
	largest   = 512 << 10
)

// noticeState keeps a file from being read again until it changes.
type noticeState struct {
	Looked map[string]int64 `json:"raizes"` // when each root's files were last looked at, in Unix nanoseconds
	Told   []string         `json:"avisados"`
}

// NoticeUnreadLogs warns, once, of each document that looks like a log of lessons and is not read.
func NoticeUnreadLogs(dirs config.Dirs, roots []string, documents []File) ([]text.Warning, error) {
	past := noticeState{Looked: map[string]int64{}}
	_ = datafile.ReadJSON(dirs.InData(stateFile), &past) // at worst, the user is told again
	fresh := slices.DeleteFunc(slices.Clone(documents), func(file File) bool {
		root := fsx.Deepest(roots, file.Path)
		return file.Modified <= past.Looked[root] || file.Size > largest || slices.Contains(past.Told, file.Path)
	})
	if len(fresh) == 0 {
		return nil, nil
	}
	now := noticeState{Looked: map[string]int64{}, Told: past.Told}
	maps.Copy(now.Looked, past.Looked)
	for _, root := range roots {
		now.Looked[root] = time.Now().UnixNano()
	}
	var warnings []text.Warning
	for _, path := range logsAmong(fresh) {
		const message = "looks like a log of lessons, and was not read; to read it, add %q to nomes in %s"
		warning := fmt.Sprintf(message, filepath.Base(path), dirs.InConfig(config.File))
		warnings = append(warnings, text.Warning{File: path, Message: warning})
		now.Told = append(now.Told, path)
	}
	return warnings, datafile.WriteJSON(dirs.InData(stateFile), now, fsx.Private)
}

func logsAmong(files []File) (paths []string) {
	isLog := make([]bool, len(files))
	parallel.For(len(files), func(i int) {
		data, _ := fsx.Read(files[i].Path) // one that cannot be read is no log
		isLog[i] = lessons.LooksLikeLog(files[i].Path, data)
	})
	for i, file := range files {
		if isLog[i] {
			paths = append(paths, file.Path)
		}
	}
	slices.Sort(paths)
	return paths
}
