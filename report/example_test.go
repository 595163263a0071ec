package report_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"jardim/internal/model/group"
	"jardim/pipeline"
	"jardim/report"
)

const failures = `| date | what broke | smallest fix |
|---|---|---|
| 2026-12-01 | invoice totals were rounded twice | round invoice totals once, at the end |
| 2026-12-14 | invoice totals rounded twice again | round invoice totals once, at the end |
`

func Example() {
	scratch, err := os.MkdirTemp("", "jardim")
	check(err)
	defer func() { check(os.RemoveAll(scratch)) }()
	file := filepath.Join(scratch, "shop", "LESSONS.md")
	check(os.Mkdir(filepath.Dir(file), 0o700))
	check(os.WriteFile(file, []byte(failures), 0o600))

	// Snapshots come from the pipeline.
	garden := &pipeline.Garden{Today: "2026-12-21"}
	garden.Dirs.Config = scratch
	garden.Settings.Language = "en"
	garden.Settings.Top = 10
	found, err := garden.Ladder([]string{file})
	check(err)

	repeat := found.Groups[0]
	fmt.Println(group.Title(found.Language, repeat))
	fmt.Println(group.Place(found.Folders, repeat.Records[1]))
	for line := range strings.Lines(string(report.Markdown(found, scratch))) {
		if strings.HasPrefix(line, "### ") {
			fmt.Print(line)
		}
	}
	// Output:
	// invoice totals were rounded twice
	// shop/LESSONS.md:4
	// ### 1. invoice totals were rounded twice — 2× in 1 project
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}
