package doctor

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"jardim/deploy"
	"jardim/internal/agent"
	"jardim/internal/agent/logfile"
	"jardim/internal/base/fsx"
	"jardim/internal/hook/hooklog"
	"jardim/internal/setup/config"
)

// checkSkipped finds an agent that has the hook in its settings, and still does not run it.
func checkSkipped(e *exam) (findings []Finding) {
	for _, a := range agent.All() {
		if !deploy.Installed(e.dirs, a.Name(), "") {
			continue
		}
		if obstacle, blocked := deploy.Obstacle(e.dirs, a.Name()); blocked {
			findings = append(findings, found("hook", "%s", obstacle.Detail).fix("%s", obstacle.Fix))
		} else if session := sessionWithoutHook(e.dirs, a); !session.IsZero() {
			finding := found("hook", "%s worked on %s without running it", a.Profile().Title, stamp(session))
			findings = append(findings, finding.advise("%s", idleAdvice(a)))
		}
	}
	return findings
}

// SkipsHook is true of an agent that has the hook in the user's settings, and is known not to run it.
func SkipsHook(dirs config.Dirs, a agent.Agent) bool {
	if !deploy.Installed(dirs, a.Name(), "") {
		return false
	}
	_, blocked := deploy.Obstacle(dirs, a.Name())
	return blocked || !sessionWithoutHook(dirs, a).IsZero()
}

// sessionWithoutHook returns when an agent last wrote a transcript, if that was well after both the installation and
// the hook's last run. Settings do not show every cause: a client may trust only the command that it was first shown.
func sessionWithoutHook(dirs config.Dirs, a agent.Agent) time.Time {
	const slack = time.Hour
	var latest time.Time
	for _, place := range agent.LogPlaces(a, config.AgentFolder(dirs, a)) {
		_ = filepath.WalkDir(fsx.Real(place), func(file string, entry fs.DirEntry, err error) error {
			if err != nil || !agent.IsLog(file) && !logfile.IsDatabase(file) {
				return nil // what cannot be read is another check's
			}
			if info, err := entry.Info(); err == nil && info.ModTime().After(latest) {
				latest = info.ModTime()
			}
			return nil
		})
	}
	settings, err := os.Stat(userSettings(dirs, a))
	if err != nil || latest.Sub(settings.ModTime()) < slack || latest.Sub(hooklog.LastBeat(dirs, a)) < slack {
		return time.Time{}
	}
	return latest
}
