// Package publish writes reports to the user's folders, and replaces no file but its own.
package publish

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/model/snapshot"
	"jardim/internal/read/lessons"
	"jardim/internal/rules/approval"
	"jardim/pipeline/internal/crawl"
	"jardim/report"
)

// Destination is where a run's report goes.
type Destination struct {
	File   string // if "", a dated name in Folder
	Folder string
	HTML   bool
}

// Prepare makes the folder. Minutes of reading should not end in finding that there is nowhere to write.
func (d Destination) Prepare() error {
	if err := fsx.MakeDir(d.Folder, fsx.Shared); err != nil {
		const format = "cannot write the report in %s: %w; choose another place with --saida"
		return fmt.Errorf(format, d.Folder, fsx.Cause(err))
	}
	return nil
}

// Spare refuses a report that would replace one of the files being read.
func (d Destination) Spare(inputs []crawl.File) error {
	isInput := slices.ContainsFunc(inputs, func(f crawl.File) bool { return f.Path == d.File && f.Size > 0 })
	if isInput && !startsWith(d.File, lessons.ReportMark) {
		return fmt.Errorf("%s is one of the files being read; choose another --saida", d.File)
	}
	return nil
}

// Write saves the report, with its proposals and its page beside it, and returns its path.
func (d Destination) Write(s *snapshot.Snapshot) (string, error) {
	path := d.File
	if path == "" {
		path = d.datedName(s)
	}
	if err := fsx.Write(path, report.Markdown(s, d.Folder), fsx.Shared); err != nil {
		return "", err
	}
	if !fsx.IsFile(path) {
		return path, nil // a device, such as /dev/null, has nothing beside it
	}
	return path, d.writeBeside(s, strings.TrimSuffix(path, ".md"))
}

func (d Destination) writeBeside(s *snapshot.Snapshot, stem string) error {
	proposals := append([]approval.Proposal{}, s.Proposals...) // [], never null
	// The file can be loaded as rules, and a revision would be taken for a second copy of its reminder.
	proposals = slices.DeleteFunc(proposals, func(p approval.Proposal) bool { return p.Change != "" })
	if err := datafile.WriteJSON(stem+".ganchos.json", proposals, fsx.Shared); err != nil {
		return err
	}
	if !d.HTML {
		return nil
	}
	page, err := report.HTML(s, d.Folder)
	if err != nil {
		return err
	}
	return fsx.Write(stem+".html", page, fsx.Shared)
}

// datedName is the day's first name that is free, or that holds this scope's own report.
func (d Destination) datedName(s *snapshot.Snapshot) string {
	path := filepath.Join(d.Folder, s.Today+".md")
	for n := 2; fsx.IsFile(path) && !startsWith(path, report.Mark(s.Scope)); n++ {
		path = filepath.Join(d.Folder, fmt.Sprintf("%s-%d.md", s.Today, n))
	}
	return path
}

func startsWith(path, mark string) bool {
	file, err := fsx.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head := make([]byte, len(mark))
	_, _ = io.ReadFull(file, head) // a shorter file does not compare equal
	return string(head) == mark
}
