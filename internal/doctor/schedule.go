package doctor

import (
	"time"

	"jardim/deploy"
	"jardim/internal/config"
)

// plan is how runs are scheduled, and how they have gone.
type plan struct {
	scheduler string
	when      deploy.When
	state     deploy.ScheduleState
}

// findPlan returns nil if nothing is scheduled. Of several schedulers, it takes the last.
func findPlan(dirs config.Dirs) *plan {
	state := deploy.ReadState(dirs)
	name := "--servico"
	expression := state.Service
	for _, scheduler := range deploy.Schedulers(dirs) {
		if _, current := scheduler.Current(); current != "" {
			name = scheduler.Name()
			expression = current
		}
	}
	when, err := deploy.ParseWhen(expression)
	if err != nil {
		return nil
	}
	return &plan{scheduler: name, when: when, state: state}
}

// checkSchedule sees that runs are scheduled, and that they happen.
func checkSchedule(e *exam) (findings []Finding) {
	if (deploy.Systemd{Units: e.dirs.Units}).KitTimerOn() {
		findings = append(findings, found("schedule", "the kit's jardineiro.timer is still on").
			advise("systemctl --user disable --now jardineiro.timer"))
	}
	if e.plan == nil {
		return append(findings, found("schedule", "nothing is scheduled").advise("jardim agendar"))
	}
	return append(findings, e.plan.status(e.now))
}

func (p *plan) status(now time.Time) Finding {
	due := p.when.Next(p.state.Base())
	switch {
	case p.state.Failure != "":
		return found("schedule", "the run of %s failed: %s", stamp(p.state.LastRun), p.state.Failure).
			fix("correct the cause; `jardim agendar --mostrar` gives the command to try")
	case !p.state.Base().IsZero() && now.Sub(due) > day:
		return found("schedule", "%s (%s) was due at %s and did not run", p.scheduler, p.when, stamp(due)).
			fix("run `jardim agendar` again; cron skips a run while the machine is off, and systemd does not")
	case p.state.LastRun.IsZero():
		return found("schedule", "%s (%s); it has not run yet", p.scheduler, p.when)
	}
	return found("schedule", "%s (%s); last ran %s", p.scheduler, p.when, stamp(p.state.LastRun))
}
