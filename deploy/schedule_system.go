package deploy

import (
	"errors"
	"slices"
	"time"

	"jardim/internal/config"
)

// System installs, shows and removes the job on the machine's schedulers.
type System struct {
	Dirs config.Dirs
	Only string // a scheduler's name, or "" for any
}

var errNoScheduler = errors.New("neither a systemd user manager nor crontab is here; use `jardim agendar --servico`")

func (s System) candidates() []Scheduler {
	return slices.DeleteFunc(Schedulers(s.Dirs), func(scheduler Scheduler) bool {
		return s.Only != "" && scheduler.Name() != s.Only
	})
}

// choose returns the scheduler named by Only, even if it is not available, or else the first that is available.
func (s System) choose() (chosen Scheduler, found bool) {
	for _, scheduler := range s.candidates() {
		if s.Only != "" || scheduler.Available() {
			return scheduler, true
		}
	}
	return nil, false
}

// Plan returns what Install would write. If no scheduler is available, it uses the preferred one.
func (s System) Plan(job Job) (string, error) {
	scheduler, found := s.choose()
	if !found {
		scheduler = Schedulers(s.Dirs)[0]
	}
	return scheduler.Plan(job)
}

// Installation names the scheduler that Install used, and those that it removed the job from.
type Installation struct {
	With     string // "" if the job was not scheduled
	Replaced []string
}

// Install schedules a job, and removes it from the other schedulers so that it does not run twice. The job may have
// been scheduled even if there is an error.
func (s System) Install(job Job) (Installation, error) {
	chosen, found := s.choose()
	if !found {
		return Installation{}, errNoScheduler
	}
	if err := job.check(); err != nil { // reported alone, without any error from the scheduler
		return Installation{}, err
	}
	if err := chosen.Install(job); err != nil {
		return Installation{}, err
	}
	done := Installation{With: chosen.Name()}
	var faults []error
	for _, other := range Schedulers(s.Dirs) {
		if other.Name() != chosen.Name() && hasJob(other) {
			faults = append(faults, other.Remove())
			done.Replaced = append(done.Replaced, other.Name())
		}
	}
	faults = append(faults, resetState(s.Dirs))
	return done, errors.Join(faults...)
}

func resetState(dirs config.Dirs) error {
	return updateState(dirs, func(state *ScheduleState) {
		state.Since = time.Now()
		state.Service = ""
		state.Failure = ""
	})
}

func hasJob(scheduler Scheduler) bool {
	content, _ := scheduler.Current()
	return content != ""
}

// ScheduleEntry is what one scheduler has installed.
type ScheduleEntry struct {
	Content    string
	Expression string // may be invalid, if someone edited it
}

// Current returns what is installed.
func (s System) Current() []ScheduleEntry {
	var entries []ScheduleEntry
	for _, scheduler := range s.candidates() {
		if content, expression := scheduler.Current(); content != "" {
			entries = append(entries, ScheduleEntry{Content: content, Expression: expression})
		}
	}
	return entries
}

// Remove removes the job, and returns the names of the schedulers that had it. On an error it returns those so far.
func (s System) Remove() (removed []string, err error) {
	for _, scheduler := range s.candidates() {
		if !hasJob(scheduler) {
			continue
		}
		if err := scheduler.Remove(); err != nil {
			return removed, err
		}
		removed = append(removed, scheduler.Name())
	}
	return removed, nil
}

// ForgetService records that Serve is no longer expected to run.
func ForgetService(dirs config.Dirs) error {
	if ReadState(dirs).Service == "" {
		return nil
	}
	return updateState(dirs, func(state *ScheduleState) { state.Service = "" })
}
