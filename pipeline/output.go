package pipeline

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/snapshot"
	"jardim/pipeline/internal/publish"
)

// Output says where a run's files go.
type Output struct {
	File   string // the report; if "", a dated name in Folder
	Folder string // if "", the config's, or else ./jardim
	HTML   bool
	Long   bool // the report has every section, and not only the queue
	// Aside is true of a run that is not the week's report. What it shows is still new in the next report.
	Aside bool
	None  bool // the caller shows the report itself
	// unseen is true of a run in the background. It leaves alone the reports, and the warnings that are given once.
	unseen bool
}

const defaultFolder = "jardim"

// ReportFolder returns the absolute folder for reports, given the user's choice or "".
func (g *Garden) ReportFolder(chosen string) string {
	return fsx.Abs(cmp.Or(chosen, g.Settings.Reports, defaultFolder))
}

func (g *Garden) destination(output Output) publish.Destination {
	file := fsx.Abs(output.File)
	switch {
	case output.File == "":
		folder := g.ReportFolder(output.Folder)
		// A schedule names the default folder by its path.
		isDefault := filepath.Base(folder) == defaultFolder && folder != filepath.Clean(g.Settings.Reports)
		return publish.Destination{Folder: folder, HTML: output.HTML, OutOfGit: isDefault}
	case fsx.IsDir(file), strings.HasSuffix(output.File, "/"):
		return publish.Destination{Folder: file, HTML: output.HTML}
	}
	return publish.Destination{File: file, Folder: filepath.Dir(file), HTML: output.HTML}
}

// Warn prints a snapshot's first warnings.
func (g *Garden) Warn(s *snapshot.Snapshot) {
	const shown = 50
	for _, warning := range s.Warnings[:min(len(s.Warnings), shown)] {
		g.printWarning(warning)
	}
	if rest := len(s.Warnings) - shown; rest > 0 {
		fmt.Fprintf(g.Stderr, "warning: and %d more; --json lists them all\n", rest)
	}
}

func (g *Garden) printWarning(warning text.Warning) {
	fmt.Fprintln(g.Stderr, "warning:", text.Line(warning.Error()))
}
