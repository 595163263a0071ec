package rules

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/rules/pattern"
)

const (
	indexFolder = "indices" // in the data folder
	// Only rule files within these sizes get an index. Scanning a smaller file is as fast as using one.
	minIndexed = 4 << 10
	maxIndexed = 1 << 30
)

// indexable returns a rule file's info, and whether the file should be read through an index.
func (l *loader) indexable(path string) (fs.FileInfo, bool) {
	if l.only == nil || !filepath.IsAbs(l.dirs.Data) {
		return nil, false
	}
	info, err := os.Stat(path)
	return info, err == nil && info.Mode().IsRegular() && info.Size() >= minIndexed && info.Size() <= maxIndexed
}

func (l *loader) indexPath(path string) string {
	return l.dirs.InData(indexFolder, strconv.FormatUint(text.Hash(path), 16))
}

// readIndexed reads from the rule file only the entries that the index selects, and filters them as a full scan would.
func (l *loader) readIndexed(path string, info fs.FileInfo) (f ruleFile, usable bool) {
	content, _ := fsx.Read(l.indexPath(path)) // a missing index is empty, and fails the check below
	stored := pattern.Index(content)
	if !stored.Fits(info) {
		return f, false
	}
	query := pattern.IndexQuery{Kind: byte(l.only.stage), Texts: l.only.texts()}
	for _, rule := range l.rules {
		query.Names = append(query.Names, rule.ID)
	}
	places := stored.Find(query)
	f.path = path
	if len(places) == 0 {
		return f, true
	}
	file, err := fsx.Open(path)
	if err != nil {
		return f, false
	}
	defer file.Close()
	for _, place := range places {
		entry := make(jsonscan.Value, place.Length)
		_, err := file.ReadAt(entry, int64(place.Offset))
		if err != nil || !isOneValue(entry) {
			return f, false // the file changed a moment ago
		}
		if l.wants(entry) {
			f.readEntry(entry, place.Line)
		}
	}
	return f, true
}

func isOneValue(data []byte) bool {
	s := jsonscan.New(data)
	return len(s.Value()) == len(data)
}

// saveIndex writes a file's index for the next call. A file with bad JSON or another encoding gets none, so that it is
// scanned and its faults are reported every time. A write error is ignored: the next call is only slower.
func (l *loader) saveIndex(path string, info fs.FileInfo, data []byte) {
	if !pattern.IsSettled(info) || !needsNoDecoding(data) || int64(len(data)) != info.Size() {
		return
	}
	var entries []pattern.IndexEntry
	f := ruleFile{data: data, line: 1}
	s := jsonscan.New(data)
	s.Array(func() {
		start := s.Offset()
		entry := s.Value()
		o := outlineOf(entry)
		place := pattern.EntryPlace{Offset: start, Length: len(entry), Line: f.lineAt(start)}
		entries = append(entries, pattern.IndexEntry{
			EntryPlace: place, Name: o.id.Text(), Kind: byte(o.stage), Words: o.words(),
		})
		if o.follows {
			entries = append(entries, pattern.IndexEntry{EntryPlace: place, Name: o.id.Text(), Kind: byte(following)})
		}
	})
	if !s.Failed() {
		_ = fsx.Write(l.indexPath(path), pattern.NewIndex(info, entries), fsx.Private)
	}
}
