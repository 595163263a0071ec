package deploy

import (
	"errors"
	"slices"
	"time"

	"jardim/internal/config"
)

// System is the machine's schedulers, as far as the user narrowed them.
type System struct {
	Dirs config.Dirs
	Only string // a scheduler's name, or "" for any
}

// ErrNoScheduler is a machine on which only Serve can keep a schedule.
var ErrNoScheduler = errors.New("neither a systemd user manager nor crontab is here; use `jardim agendar --servico`")

func (s System) candidates() []Scheduler {
	return slices.DeleteFunc(Schedulers(s.Dirs), func(scheduler Scheduler) bool {
		return s.Only != "" && scheduler.Name() != s.Only
	})
}

// choose returns the scheduler that was asked for, whether or not it answers, or else the first that does.
func (s System) choose() (chosen Scheduler, found bool) {
	for _, scheduler := range s.candidates() {
		if s.Only != "" || scheduler.Available() {
			return scheduler, true
		}
	}
	return nil, false
}

// Plan returns what Install would write. With no scheduler here, it shows the preferred one's.
func (s System) Plan(job Job) (string, error) {
	scheduler, found := s.choose()
	if !found {
		scheduler = Schedulers(s.Dirs)[0]
	}
	return scheduler.Plan(job)
}

// Installation is what Install did, in schedulers' names.
type Installation struct {
	With     string // "" if the job was not scheduled
	Replaced []string
}

// Install schedules a job, and takes it off the other schedulers, or the report
// would be made twice. The job may be scheduled even if there is an error.
func (s System) Install(job Job) (Installation, error) {
	chosen, found := s.choose()
	if !found {
		return Installation{}, ErrNoScheduler
	}
	if _, err := chosen.Plan(job); err != nil { // a fault of the job's own is reported alone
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
	faults = append(faults, startAfresh(s.Dirs))
	return done, errors.Join(faults...)
}

func startAfresh(dirs config.Dirs) error {
	return UpdateState(dirs, func(state *ScheduleState) {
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
	Expression string // which someone may have edited into nonsense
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

// Remove takes the job off the schedulers, and names those that it was taken off, even if the next one failed.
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

// ForgetService stops expecting runs of the scheduler in the foreground.
func ForgetService(dirs config.Dirs) error {
	if ReadState(dirs).Service == "" {
		return nil
	}
	return UpdateState(dirs, func(state *ScheduleState) { state.Service = "" })
}
