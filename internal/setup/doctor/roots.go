package doctor

import (
	"os"
	"path/filepath"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/setup/config"
)

// checkRoots lists the folders of projects that a run would read.
func checkRoots(e *exam) (findings []Finding) {
	for _, root := range rootsToCheck(e) {
		entries, err := os.ReadDir(fsx.Abs(root))
		if err != nil {
			findings = append(findings, found("roots", "%s: %v", root, fsx.Cause(err)).
				fix(`set raizes = ["~/your/projects"] in %s`, e.dirs.InConfig(config.File)))
			continue
		}
		findings = append(findings, found("roots", "%s (%d entries)", root, len(entries)))
	}
	return findings
}

func rootsToCheck(e *exam) []string {
	var lastRun struct {
		Roots []string `json:"raizes"`
	}
	_ = datafile.ReadJSON(e.dirs.InData(config.LastRunFile), &lastRun) // only a better guess than the default
	for _, roots := range [][]string{e.givenRoots, e.settings.Roots, lastRun.Roots} {
		if len(roots) > 0 {
			return roots
		}
	}
	return []string{filepath.Join(e.dirs.Home, "projetos")}
}
