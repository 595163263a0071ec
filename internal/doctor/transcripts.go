package doctor

import (
	"os"
	"strings"

	"jardim/internal/agent"
	"jardim/internal/agent/logfile"
	"jardim/internal/base/fsx"
)

// checkTranscripts checks that the agents write transcripts, and that jardim can read them.
func checkTranscripts(e *environment) (findings []Finding) {
	folders := e.dirs.Transcripts()
	for _, folder := range folders {
		if fsx.IsDir(folder) {
			findings = append(findings, tryToList(folder))
		} else if logfile.IsDatabase(folder) {
			findings = append(findings, tryToQuery(folder))
		}
	}
	if len(findings) == 0 {
		findings = append(findings, found("transcripts", "none of %s exists", strings.Join(folders, ", ")).
			advise("if an agent keeps them elsewhere, set its variable: %s", strings.Join(agent.Variables(), ", ")))
	}
	for _, a := range agent.All() {
		about := a.Profile()
		if variable := about.Logs.OffVariable; os.Getenv(variable) == "1" {
			silenced := found("transcripts", "%s=1 keeps %s from writing any", variable, about.Title)
			findings = append(findings, silenced.fix("unset it"))
		}
	}
	return findings
}

func tryToList(folder string) Finding {
	if _, err := os.ReadDir(folder); err != nil {
		return found("transcripts", "%s: %v", folder, fsx.Cause(err)).fix("let this user read it")
	}
	return found("transcripts", "%s", folder)
}

func tryToQuery(database string) Finding {
	if _, err := logfile.Sessions(database); err != nil {
		return found("transcripts", "%v", err).fix("let this user read it, or restore it")
	}
	return found("transcripts", "%s", database)
}
