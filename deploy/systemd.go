package deploy

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"jardim/internal/base/fsx"
)

const (
	serviceUnit = "jardim.service"
	timerUnit   = "jardim.timer"
	unitMark    = "# Written by `jardim agendar`"
	kitTimer    = "jardineiro.timer"
)

// Systemd schedules with a user timer. Units is the folder of user units.
type Systemd struct{ Units string }

// Name implements Scheduler.
func (Systemd) Name() string { return "systemd" }

// Available reports whether a user manager answers.
func (Systemd) Available() bool {
	_, err := command("", "systemctl", "--user", "show-environment")
	return err == nil
}

// KitTimerOn reports whether the kit's weekly timer is still enabled.
func (s Systemd) KitTimerOn() bool {
	_, err := os.Lstat(filepath.Join(s.Units, "timers.target.wants", kitTimer))
	if err == nil {
		return true
	}
	state, _ := command("", "systemctl", "--user", "is-enabled", kitTimer)
	return strings.HasPrefix(state, "enabled")
}

func unitQuote(word string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "%", "%%").Replace(word) + `"`
}

func (s Systemd) units(job Job) (service, timer string) {
	var words, environment []string
	argv := job.Argv
	// systemd refuses quotes and backslashes in the program's path, but not in an argument.
	if strings.ContainsAny(argv[0], `"'\$`) {
		argv = append([]string{"/usr/bin/env"}, argv...)
	}
	for _, word := range argv {
		words = append(words, strings.ReplaceAll(unitQuote(word), "$", "$$"))
	}
	for _, entry := range job.Environment {
		environment = append(environment, unitQuote(entry))
	}
	data := struct {
		When                   When
		Command                string
		Environment, Calendars []string
	}{job.When, strings.Join(words, " "), environment, job.When.calendars()}
	return render(serviceUnit, data), render(timerUnit, data)
}

// calendars translates to OnCalendar. cron runs when the day of the month or
// the day of the week fits, and systemd when both do, so that takes two lines.
func (w When) calendars() []string {
	const star = 1 << 63
	list := func(bits uint64, first, last int, name func(int) string) string {
		var names []string
		for i := first; i <= last; i++ {
			if bits&(1<<i) != 0 {
				names = append(names, name(i))
			}
		}
		if len(names) == last-first+1 {
			return "*"
		}
		return strings.Join(names, ",")
	}
	number := func(n int) string { return fmt.Sprintf("%02d", n) }
	weekdays := list(w.spec.Dow, 0, 6, func(n int) string { return strings.Fields("Sun Mon Tue Wed Thu Fri Sat")[n] })
	line := func(weekdays, days string) string {
		return strings.TrimPrefix(fmt.Sprintf("%s *-%s-%s %s:%s:00", weekdays, list(w.spec.Month, 1, 12, number), days, list(w.spec.Hour, 0, 23, number), list(w.spec.Minute, 0, 59, number)), "* ")
	}
	days := list(w.spec.Dom, 1, 31, number)
	if w.spec.Dom&star == 0 && w.spec.Dow&star == 0 {
		return []string{line(weekdays, "*"), line("*", days)}
	}
	return []string{line(weekdays, days)}
}

// Plan implements Scheduler.
func (s Systemd) Plan(job Job) (string, error) {
	if err := job.check(); err != nil {
		return "", err
	}
	return s.show(s.units(job)), nil
}

func (s Systemd) show(service, timer string) string {
	return fmt.Sprintf("# %s\n%s\n# %s\n%s", filepath.Join(s.Units, serviceUnit), service, filepath.Join(s.Units, timerUnit), timer)
}

// own reads a unit, and fails if somebody else wrote it.
func (s Systemd) own(unit string) (string, error) {
	data, _ := fsx.Read(filepath.Join(s.Units, unit))
	if len(data) > 0 && !strings.HasPrefix(string(data), unitMark) {
		return "", fmt.Errorf("%s was not written by jardim; move it away first", filepath.Join(s.Units, unit))
	}
	return string(data), nil
}

// Install implements Scheduler.
func (s Systemd) Install(job Job) error {
	_, foreignService := s.own(serviceUnit)
	_, foreignTimer := s.own(timerUnit)
	if err := errors.Join(job.check(), foreignService, foreignTimer); err != nil {
		return err
	}
	service, timer := s.units(job)
	if err := fsx.Write(filepath.Join(s.Units, serviceUnit), []byte(service), fsx.Shared); err != nil {
		return err
	}
	if err := fsx.Write(filepath.Join(s.Units, timerUnit), []byte(timer), fsx.Shared); err != nil {
		return err
	}
	for _, args := range [][]string{{"daemon-reload"}, {"enable", "--now", timerUnit}, {"restart", timerUnit}} {
		if _, err := command("", append([]string{"systemctl", "--user"}, args...)...); err != nil {
			return fmt.Errorf("the units are in %s, but the timer is not on (try --cron or --servico): %w", s.Units, err)
		}
	}
	return nil
}

// Current implements Scheduler.
func (s Systemd) Current() (content, when string) {
	service, _ := s.own(serviceUnit)
	timer, _ := s.own(timerUnit)
	if timer == "" {
		return "", ""
	}
	_, when, _ = strings.Cut(timer, "# quando: ")
	when, _, _ = strings.Cut(when, "\n")
	return s.show(service, timer), when
}

// Remove implements Scheduler.
func (s Systemd) Remove() error {
	// Without a user manager there is nothing to stop, and the files still go.
	_, _ = command("", "systemctl", "--user", "disable", "--now", timerUnit)
	var err error
	for _, unit := range []string{timerUnit, serviceUnit} {
		if content, _ := s.own(unit); content != "" {
			err = errors.Join(err, os.Remove(filepath.Join(s.Units, unit)))
		}
	}
	_, _ = command("", "systemctl", "--user", "daemon-reload")
	return err
}
