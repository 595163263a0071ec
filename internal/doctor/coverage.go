package doctor

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"jardim/deploy"
	"jardim/internal/agent"
	"jardim/internal/agent/logfile"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/hook/hooklog"
)

// checkSkipped finds the agents that have the hook in their settings but do not run it.
func checkSkipped(e *environment) (findings []Finding) {
	for _, a := range agent.All() {
		if !deploy.Installed(e.dirs, a.Name(), "") {
			continue
		}
		if obstacle, blocked := deploy.Obstacle(e.dirs, a.Name()); blocked {
			findings = append(findings, found("hook", "%s", obstacle.Detail).fix("%s", obstacle.Fix))
		} else if session := sessionWithoutHook(e.dirs, a); !session.IsZero() {
			finding := found("hook", "%s worked on %s without running it", a.Profile().Title, localTime(session))
			findings = append(findings, finding.advise("%s", idleAdvice(a)))
		}
	}
	return findings
}

// Coverage reports where the hook really runs, and collects the agents that have it installed but do not run it.
type Coverage struct {
	dirs     config.Dirs
	users    map[string]userHook // by agent
	skipping []string
}

// userHook is the state of the hook in the user's settings, which apply to every folder.
type userHook struct{ installed, skipped bool }

// NewCoverage returns a Coverage that reads each agent's settings on first use.
func NewCoverage(dirs config.Dirs) *Coverage {
	return &Coverage{dirs: dirs, users: map[string]userHook{}}
}

// Runs reports whether an agent runs the hook in a project's folder or, if folder is "", outside any project.
func (c *Coverage) Runs(name, folder string) bool {
	user := c.forUser(name)
	if !user.installed && (folder == "" || !deploy.Installed(c.dirs, name, folder)) {
		return false
	}
	disabledBy := ""
	if folder != "" {
		_, disabledBy = deploy.DisabledIn(c.dirs, name, folder)
	}
	skips := user.skipped || disabledBy != ""
	if skips && !slices.Contains(c.skipping, name) {
		c.skipping = append(c.skipping, name)
	}
	return !skips
}

func (c *Coverage) forUser(name string) userHook {
	user, known := c.users[name]
	if !known && deploy.Installed(c.dirs, name, "") {
		a, _ := agent.Named(name)
		_, blocked := deploy.Obstacle(c.dirs, name)
		user = userHook{installed: true, skipped: blocked || !sessionWithoutHook(c.dirs, a).IsZero()}
	}
	c.users[name] = user
	return user
}

// Skipping returns the agents that Runs found to have the hook installed without running it.
func (c *Coverage) Skipping() []string { return slices.Sorted(slices.Values(c.skipping)) }

// sessionWithoutHook returns when an agent last wrote a transcript, if that was at least an hour after both the
// installation and the hook's last run. Otherwise it returns the zero time. This finds causes that the settings do not
// show, such as a client that trusts only the command that the user first approved.
func sessionWithoutHook(dirs config.Dirs, a agent.Agent) time.Time {
	const slack = time.Hour
	var latest time.Time
	for _, place := range agent.LogPlaces(a, config.AgentFolder(dirs, a)) {
		_ = filepath.WalkDir(fsx.Real(place), func(file string, entry fs.DirEntry, err error) error {
			if err != nil || !agent.IsLog(file) && !logfile.IsDatabase(file) {
				return nil // checkTranscripts reports what cannot be read
			}
			if info, err := entry.Info(); err == nil && info.ModTime().After(latest) {
				latest = info.ModTime()
			}
			return nil
		})
	}
	settings, err := os.Stat(userSettings(dirs, a))
	if err != nil || latest.Sub(settings.ModTime()) < slack || latest.Sub(hooklog.LastRun(dirs, a)) < slack {
		return time.Time{}
	}
	return latest
}
