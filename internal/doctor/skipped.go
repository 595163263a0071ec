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

// Coverage says where the hook really runs, and notes the agents that only have it in their settings.
type Coverage struct {
	dirs     config.Dirs
	users    map[string]userHook // by agent
	skipping []string
}

// userHook is what the user's own settings mean for every folder.
type userHook struct{ installed, skipped bool }

// NewCoverage looks at nothing until it is asked.
func NewCoverage(dirs config.Dirs) *Coverage {
	return &Coverage{dirs: dirs, users: map[string]userHook{}}
}

// Runs reports whether an agent runs the hook in a project's folder, or with "" outside any.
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

// Skipping returns the agents that were found not to run it.
func (c *Coverage) Skipping() []string { return slices.Sorted(slices.Values(c.skipping)) }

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
