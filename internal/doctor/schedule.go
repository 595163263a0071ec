package doctor

import (
	"time"

	"jardim/deploy"
	"jardim/internal/config"
)

// schedule is the installed schedule, with the state of its last run.
type schedule struct {
	scheduler string
	when      deploy.When
	state     deploy.ScheduleState
}

// findSchedule returns nil if nothing is scheduled. If several schedulers have the job, it takes the last.
func findSchedule(dirs config.Dirs) *schedule {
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
	return &schedule{scheduler: name, when: when, state: state}
}

// checkSchedule checks that runs are scheduled, and that they happen.
func checkSchedule(e *environment) (findings []Finding) {
	if (deploy.Systemd{Units: e.dirs.Units}).KitTimerOn() {
		findings = append(findings, found("schedule", "the kit's jardineiro.timer is still on").
			advise("systemctl --user disable --now jardineiro.timer"))
	}
	if e.schedule == nil {
		return append(findings, found("schedule", "nothing is scheduled").advise("jardim agendar"))
	}
	return append(findings, e.schedule.status(e.now))
}

func (s *schedule) status(now time.Time) Finding {
	due := s.when.Next(s.state.CountFrom())
	switch {
	case s.state.Failure != "":
		return found("schedule", "the run of %s failed: %s", localTime(s.state.LastRun), s.state.Failure).
			fix("correct the cause; `jardim agendar --mostrar` gives the command to try")
	case !s.state.CountFrom().IsZero() && now.Sub(due) > day:
		return found("schedule", "%s (%s) was due at %s and did not run", s.scheduler, s.when, localTime(due)).
			fix("run `jardim agendar` again; cron skips a run while the machine is off, and the others do not")
	case s.state.LastRun.IsZero():
		return found("schedule", "%s (%s); it has not run yet", s.scheduler, s.when)
	}
	return found("schedule", "%s (%s); last ran %s", s.scheduler, s.when, localTime(s.state.LastRun))
}
