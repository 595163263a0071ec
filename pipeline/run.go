package pipeline

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"jardim/extract"
	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/snapshot"
	"jardim/internal/model/source"
	"jardim/internal/read/lessons"
	"jardim/internal/rules/approval"
	"jardim/internal/setup/config"
	"jardim/report"
)

// Output says where a run's files go.
type Output struct {
	File   string // the report; if "", a dated name in Folder
	Folder string // if "", the config's, or else ./jardim
	HTML   bool
	None   bool // the caller shows the report itself
}

// Run is the weekly job. It returns what it found and the report's path.
func (g *Garden) Run(scope Scope, output Output) (*snapshot.Snapshot, string, error) {
	scope, err := g.Resolve(scope)
	if err != nil {
		return nil, "", err
	}
	if output.File != "" && (fsx.IsDir(fsx.Abs(output.File)) || strings.HasSuffix(output.File, "/")) {
		output.File, output.Folder = "", output.File
	}
	if output.Folder = g.ReportFolder(output.Folder); output.File != "" {
		output.File = fsx.Abs(output.File)
		output.Folder = filepath.Dir(output.File)
	}
	// Minutes of reading should not end in finding that there is nowhere to write.
	if !output.None {
		if err := fsx.MakeDir(output.Folder, fsx.Shared); err != nil {
			return nil, "", fmt.Errorf("cannot write the report in %s: %w; choose another place with --saida", output.Folder, fsx.Cause(err))
		}
	}
	// Never touched, so it takes no memory; it only keeps the collector from running all the time on a small heap.
	defer runtime.KeepAlive(make([]byte, 40<<20))
	m, err := g.remember()
	if err != nil {
		return nil, "", err
	}
	defer m.Close()
	t := g.survey(scope)
	o := g.newOverview(scope.key(), t.places())
	crawled := t.crawl()
	if src := slices.IndexFunc(crawled.files, func(f found) bool { return f.path == output.File && f.size > 0 }); src >= 0 && !isReport(output.File, lessons.ReportMark) {
		return nil, "", fmt.Errorf("%s is one of the files being read; choose another --saida", output.File)
	}
	m.sync(crawled, o)
	saved := make(chan error)
	go func() { saved <- m.save() }() // both only read the sources
	if err := cmp.Or(t.analyse(m, crawled.tests, o), <-saved); err != nil {
		return nil, "", err
	}
	if !output.None {
		if output.File, err = write(o, output); err != nil {
			return nil, "", err
		}
	}
	if err := (approval.Desk{Dirs: g.Dirs}).Offer(o.Scope, o.Proposals); err != nil {
		return nil, "", err
	}
	return o, output.File, datafile.WriteJSON(g.Dirs.InData(config.LastRunFile), lastRun{scope, g.Today, g.Settings.Threshold}, fsx.Private)
}

// ReportFolder returns the absolute folder for reports, given the user's choice or "".
func (g *Garden) ReportFolder(chosen string) string {
	return fsx.Abs(cmp.Or(chosen, g.Settings.Reports, "jardim"))
}

func isReport(path, mark string) bool {
	file, err := fsx.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head := make([]byte, len(mark))
	_, _ = io.ReadFull(file, head)
	return bytes.Equal(head, []byte(mark))
}

func write(o *snapshot.Snapshot, output Output) (string, error) {
	path := output.File
	for n := 1; path == ""; n++ {
		path = filepath.Join(output.Folder, o.Today+".md")
		if n > 1 {
			path = filepath.Join(output.Folder, fmt.Sprintf("%s-%d.md", o.Today, n))
		}
		if fsx.IsFile(path) && !isReport(path, report.Mark(o.Scope)) {
			path = ""
		}
	}
	if err := fsx.Write(path, report.Markdown(o, output.Folder), fsx.Shared); err != nil || !fsx.IsFile(path) {
		return path, err // a device, such as /dev/null, has nothing beside it
	}
	stem := strings.TrimSuffix(path, ".md")
	if err := datafile.WriteJSON(stem+".ganchos.json", append([]approval.Proposal{}, o.Proposals...), fsx.Shared); err != nil || !output.HTML {
		return path, err
	}
	page, err := report.HTML(o, output.Folder)
	if err != nil {
		return path, err
	}
	return path, fsx.Write(stem+".html", page, fsx.Shared)
}

func (g *Garden) warn(warning text.Warning) {
	fmt.Fprintln(g.Stderr, "warning:", text.Line(warning.Error()))
}

// Warn prints an overview's first warnings.
func (g *Garden) Warn(o *snapshot.Snapshot) {
	const shown = 50
	for _, warning := range o.Warnings[:min(len(o.Warnings), shown)] {
		g.warn(warning)
	}
	if rest := len(o.Warnings) - shown; rest > 0 {
		fmt.Fprintf(g.Stderr, "warning: and %d more; --json lists them all\n", rest)
	}
}

// Ladder ranks the lessons of some files, and touches no store.
func (g *Garden) Ladder(files []string) (*snapshot.Snapshot, error) {
	var sources []*source.Source
	var places []string
	for _, file := range files {
		if file = fsx.Abs(file); slices.Contains(places, file) {
			continue
		}
		src, err := extract.Lessons(file)
		if err != nil {
			return nil, err
		}
		sources, places = append(sources, src), append(places, file)
	}
	o := g.newOverview("degrau", places)
	return o, g.look(sources, o)
}

// look groups and ranks sources that are not in the store.
func (g *Garden) look(sources []*source.Source, o *snapshot.Snapshot) error {
	g.survey(Scope{}).gather(sources, o)
	if err := g.group(o, group.NewIdentities()); err != nil {
		return err
	}
	g.rank(o)
	return nil
}
