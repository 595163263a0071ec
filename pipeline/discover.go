package pipeline

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jardim/extract"
	"jardim/internal/base/fsx"
	"jardim/internal/base/parallel"
	"jardim/internal/base/text"
	"jardim/internal/project"
)

// discover returns the projects that the agents' own transcripts name, and whether there is any transcript.
func (g *Garden) discover() (projects []string, found bool) {
	layout := g.layoutOf(Scope{})
	logs := layout.Crawl().Files
	worked := make([]string, len(logs))
	parallel.For(len(logs), func(i int) {
		meta, _ := extract.Sniff(logs[i].Path) // the run warns of one that cannot be read
		worked[i] = meta.Cwd
	})
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(worked))) {
		if root := g.projectAt(folder); root != "" && !layout.Excludes(root) {
			projects = append(projects, root)
		}
	}
	slices.Sort(projects)
	return slices.Compact(projects), len(logs) > 0
}

// projectAt returns the project of a session's folder. It is "" if the folder is gone, is an agent's own, or holds the
// home or the temporary folder.
func (g *Garden) projectAt(folder string) string {
	if !filepath.IsAbs(folder) {
		return ""
	}
	folder = project.WithoutWorktree(filepath.Clean(folder))
	if _, main := project.Repository(folder, ""); main != "" && !fsx.Within(g.Dirs.Home, main) {
		folder = main
	}
	isAgents := slices.ContainsFunc(g.Dirs.AgentFolders(), func(own string) bool { return fsx.Within(folder, own) })
	if !fsx.IsDir(folder) || isAgents || fsx.Within(g.Dirs.Home, folder) || fsx.Within(os.TempDir(), folder) {
		return ""
	}
	return folder
}

func (g *Garden) sayDiscovered(projects []string) {
	const shown = 5
	language := g.Language()
	if len(projects) == 0 {
		fmt.Fprintln(g.Stderr, language.T("discovered.none"))
		return
	}
	var names []string
	for _, folder := range projects[:min(len(projects), shown)] {
		names = append(names, project.Name(folder))
	}
	if len(projects) > shown {
		names = append(names, "…")
	}
	fmt.Fprintln(g.Stderr, language.T("discovered", len(projects), text.Line(strings.Join(names, ", "))))
}

// HasRun reports whether there has been a run.
func (g *Garden) HasRun() bool { return fsx.IsFile(g.lastRunFile()) }
