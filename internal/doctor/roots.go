package doctor

import (
	"os"
	"path/filepath"
	"slices"

	"jardim/internal/agent/logfile"
	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
)

// checkRoots lists the folders of projects that a run would read.
func checkRoots(e *environment) (findings []Finding) {
	roots := namedRoots(e)
	if len(roots) == 0 {
		usual := filepath.Join(e.dirs.Home, "projetos")
		if !fsx.IsDir(usual) && slices.ContainsFunc(e.dirs.Transcripts(), holdsTranscripts) {
			return []Finding{found("roots", "none named, so a run takes the projects that the transcripts name")}
		}
		roots = []string{usual}
	}
	for _, root := range roots {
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

func holdsTranscripts(place string) bool { return fsx.IsDir(place) || logfile.IsDatabase(place) }

// namedRoots returns the roots that the user chose: on the command line, else in the config, else for the last run.
func namedRoots(e *environment) []string {
	var lastRun struct {
		Roots      []string `json:"raizes"`
		Discovered bool     `json:"descobertas"`
	}
	_ = datafile.ReadJSON(e.dirs.InData(config.LastRunFile), &lastRun) // on an error the default is used
	switch {
	case len(e.givenRoots) > 0:
		return e.givenRoots
	case len(e.settings.Roots) > 0:
		return e.settings.Roots
	case lastRun.Discovered:
		return nil // the next run looks for them again
	}
	return lastRun.Roots
}
