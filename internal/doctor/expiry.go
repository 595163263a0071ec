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

// checkExpiry sees that jardim reads transcripts before their agent deletes them.
func checkExpiry(e *exam) (findings []Finding) {
	for _, a := range agent.All() {
		deletes := a.Profile().Logs.Retention.Key != ""
		if !deletes || !fsx.IsDir(config.AgentFolder(e.dirs, a)) {
			continue
		}
		// Settings that do not open are checkHook's to report.
		settings, err := deploy.OpenSettings(userSettings(e.dirs, a), a.Name())
		if err == nil && settings.RetentionDays() != 0 {
			findings = append(findings, expiry(e, a, settings.RetentionDays()))
		}
	}
	return findings
}

func expiry(e *exam, a agent.Agent, keptDays int) Finding {
	about := a.Profile()
	deletes := fmt.Sprintf("%s deletes transcripts after %d days", about.Title, keptDays)
	gap := longestGap(e)
	if gapDays := int(cmp.Or(gap, week).Round(day) / day); keptDays <= gapDays {
		safeDays := 2*gapDays + 1 // one missed run then loses nothing
		const fix = "set %s to %d%s or more in %s, or run more often"
		return found("expiry", "%s, and runs are up to %d days apart", deletes, gapDays).
			fix(fix, about.Logs.Retention.Key, safeDays, about.Logs.Retention.Unit, userSettings(e.dirs, a))
	}
	if lastRun, late := lastRunOf(e, keptDays); gap == 0 && late {
		return found("expiry", "%s, and the last run was on %s", deletes, lastRun.Format(time.DateOnly)).
			fix("run `jardim run` now, and `jardim agendar`")
	}
	return found("expiry", "%s; jardim keeps what it has read", deletes)
}

// longestGap returns the longest time between two runs, or 0 if nothing is scheduled.
func longestGap(e *exam) time.Duration {
	if e.plan == nil {
		return 0
	}
	return e.plan.when.LongestGap(e.now)
}

// lastRunOf is late if unread transcripts start to go within a week.
func lastRunOf(e *exam, keptDays int) (lastRun time.Time, late bool) {
	info, err := os.Stat(e.dirs.InData(config.LastRunFile))
	if err != nil {
		return time.Time{}, false
	}
	return info.ModTime(), e.now.Sub(info.ModTime()) > time.Duration(keptDays)*day-week
}
