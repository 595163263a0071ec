package doctor

import (
	"cmp"
	"fmt"
	"os"
	"time"

	"jardim/deploy"
	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
)

// checkExpiry checks that jardim runs often enough to read transcripts before their agent deletes them.
func checkExpiry(e *environment) (findings []Finding) {
	for _, a := range agent.All() {
		deletes := a.Profile().Logs.Retention.Key != ""
		if !deletes || !fsx.IsDir(config.AgentFolder(e.dirs, a)) {
			continue
		}
		// checkHook reports settings that cannot be opened.
		settings, err := deploy.OpenSettings(userSettings(e.dirs, a), a.Name())
		if err == nil && settings.RetentionDays() != 0 {
			findings = append(findings, expiry(e, a, settings.RetentionDays()))
		}
	}
	return findings
}

func expiry(e *environment, a agent.Agent, keptDays int) Finding {
	about := a.Profile()
	deletes := fmt.Sprintf("%s deletes transcripts after %d days", about.Title, keptDays)
	var gap time.Duration // the longest time between two runs, or 0 if nothing is scheduled
	if e.schedule != nil {
		gap = e.schedule.when.LongestGap(e.now)
	}
	if gapDays := int(cmp.Or(gap, week).Round(day) / day); keptDays <= gapDays {
		safeDays := 2*gapDays + 1 // one missed run then loses nothing
		const fix = "set %s to %d%s or more in %s, or run more often"
		return found("expiry", "%s, and runs are up to %d days apart", deletes, gapDays).
			fix(fix, about.Logs.Retention.Key, safeDays, about.Logs.Retention.Unit, userSettings(e.dirs, a))
	}
	lastRun, err := os.Stat(e.dirs.InData(config.LastRunFile))
	safeAge := time.Duration(keptDays)*day - week // leaves a week before unread transcripts are deleted
	if gap == 0 && err == nil && e.now.Sub(lastRun.ModTime()) > safeAge {
		return found("expiry", "%s, and the last run was on %s", deletes, lastRun.ModTime().Format(time.DateOnly)).
			fix("run `jardim run` now, and `jardim agendar`")
	}
	return found("expiry", "%s; jardim keeps what it has read", deletes)
}
