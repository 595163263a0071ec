package pipeline_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"jardim/pipeline"
)

// scratchGarden keeps everything in a new folder, which holds two projects that made one mistake.
// A real program calls pipeline.Open instead, for the user's own folders and settings.
func scratchGarden() (garden *pipeline.Garden, cleanUp func()) {
	home, err := os.MkdirTemp("", "jardim")
	check(err)
	for project, row := range map[string]string{
		"blog": "| 2026-12-01 | `git add -A` committed the .env file | add files by name |\n",
		"shop": "| 2026-12-14 | ran `git add -A` and a dump went in | add files by name |\n",
	} {
		check(os.MkdirAll(filepath.Join(home, "projetos", project), 0o700))
		check(os.WriteFile(filepath.Join(home, "projetos", project, "FALHAS.md"), []byte(row), 0o600))
	}
	garden = &pipeline.Garden{Today: "2026-12-21", Stderr: os.Stderr}
	garden.Dirs.Home = home
	garden.Dirs.Config = filepath.Join(home, "config")
	garden.Dirs.Data = filepath.Join(home, "data")
	garden.Settings.Top = 10
	return garden, func() { check(os.RemoveAll(home)) }
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func ExampleGarden_Run() {
	garden, cleanUp := scratchGarden()
	defer cleanUp()

	found, path, err := garden.Run(pipeline.Scope{NoSessions: true}, pipeline.Output{Folder: garden.Dirs.Home})
	check(err)
	fmt.Println(filepath.Base(path))
	for _, g := range found.Candidates(false) {
		fmt.Println(g.Count, g.Projects, g.Rung, "->", g.Target)
	}
	// Output:
	// 2026-12-21.md
	// 2 [blog shop] texto -> gancho
}
