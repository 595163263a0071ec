// Package publish writes reports to the user's folders, and replaces no file but its own.
package publish

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/model/protection"
	"jardim/internal/model/snapshot"
	"jardim/internal/project"
	"jardim/internal/read/lessons"
	"jardim/pipeline/internal/crawl"
	"jardim/report"
)

// Destination is where a run's report goes.
type Destination struct {
	File   string // if "", a dated name in Folder
	Folder string
	HTML   bool
	// OutOfGit keeps the dated files from being committed to a repository that the folder is in.
	OutOfGit bool
}

// The endings of a report's files.
const reportEnding, proposalsEnding, pageEnding = ".md", ".ganchos.json", ".html"

// Prepare makes the folder, so that a bad destination fails before the long work.
func (d Destination) Prepare() error {
	const format = "cannot write %s: %w; choose another place with --saida"
	place := cmp.Or(d.File, d.Folder)
	if err := project.CheckWrite(place); err != nil {
		return fmt.Errorf(format, "the report in "+place, err)
	}
	if d.File != "" {
		if other := d.foreignBeside(d.File); other != "" {
			return fmt.Errorf(format, other, errors.New("jardim did not write the file that is there"))
		}
	}
	if err := fsx.MakeDir(d.Folder, fsx.Shared); err != nil {
		return fmt.Errorf(format, "the report in "+d.Folder, fsx.Cause(err))
	}
	if checkout, _ := project.Repository(d.Folder, ""); d.OutOfGit && checkout != "" && checkout != d.Folder {
		return ignoreReports(filepath.Join(d.Folder, ".gitignore"))
	}
	return nil
}

// ignoreReports ends a .gitignore with the dated names, since a report quotes every project.
func ignoreReports(path string) error {
	const datedNames = "/[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]*\n"
	if err := project.CheckWrite(path); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	content, err := fsx.Read(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		content = []byte("# jardim's reports quote all of your projects.\n/.gitignore")
	case err != nil || bytes.HasSuffix(content, []byte(datedNames)):
		return err
	}
	return fsx.Write(path, append(content, "\n"+datedNames...), fsx.Shared)
}

// RefuseInputs refuses a report that would replace one of the files being read.
func (d Destination) RefuseInputs(inputs []crawl.File) error {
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
	return path, d.writeBeside(s, strings.TrimSuffix(path, reportEnding))
}

func (d Destination) writeBeside(s *snapshot.Snapshot, stem string) error {
	proposals := append([]protection.Proposal{}, s.Proposals...) // [], never null
	// The file can be loaded as rules. A revision would be taken for a second copy of its rule, and a model's command
	// would run with no approval of its own.
	proposals = slices.DeleteFunc(proposals, func(p protection.Proposal) bool {
		return p.Change != "" || p.StandsAlone()
	})
	if err := datafile.WriteJSON(stem+proposalsEnding, proposals, fsx.Shared); err != nil {
		return err
	}
	if !d.HTML {
		return nil
	}
	page, err := report.HTML(s, d.Folder)
	if err != nil {
		return err
	}
	return fsx.Write(stem+pageEnding, page, fsx.Shared)
}

// datedName is the day's first name that is free, or that holds this scope's own report.
func (d Destination) datedName(s *snapshot.Snapshot) string {
	isOwn := func(path string) bool { return startsWith(path, report.Mark(s.Scope)) }
	path := filepath.Join(d.Folder, s.Today+reportEnding)
	for n := 2; isForeign(path, isOwn) || d.foreignBeside(path) != ""; n++ {
		path = filepath.Join(d.Folder, fmt.Sprintf("%s-%d%s", s.Today, n, reportEnding))
	}
	return path
}

// foreignBeside returns a file that would be replaced beside a report, and that jardim did not write, or "".
func (d Destination) foreignBeside(path string) string {
	stem := strings.TrimSuffix(path, reportEnding)
	switch {
	case isForeign(stem+proposalsEnding, holdsProposals):
		return stem + proposalsEnding
	case d.HTML && isForeign(stem+pageEnding, isPage):
		return stem + pageEnding
	}
	return ""
}

// isForeign is true of a link, and of a file that is not jardim's own.
func isForeign(path string, isOwn func(path string) bool) bool {
	info, err := os.Lstat(path)
	return err == nil && (!info.Mode().IsRegular() || !isOwn(path))
}

// holdsProposals tells a file of proposals from a file of rules, whose entries have no replay.
func holdsProposals(path string) bool {
	content, _ := fsx.Read(path)
	list := jsonscan.Value(bytes.TrimSpace(content))
	lacksReplay := func(entry jsonscan.Value) bool { return !entry.Get("replay").Present() }
	return list.IsArray() && !slices.ContainsFunc(list.Elements(), lacksReplay)
}

func isPage(path string) bool {
	content, _ := fsx.Read(path)
	return report.IsPage(content)
}

func startsWith(path, mark string) bool {
	file, err := fsx.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head := make([]byte, len(mark))
	_, _ = io.ReadFull(file, head) // a shorter file just fails the comparison
	return string(head) == mark
}
