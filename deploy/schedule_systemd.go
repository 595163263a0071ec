package deploy

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"jardim/internal/base/fsx"
)

const (
	serviceUnit = "jardim.service"
	timerUnit   = "jardim.timer"
	kitTimer    = "jardineiro.timer"
)

// Systemd schedules with a user timer. Units is the folder of user units.
type Systemd struct{ Units string }

func (s Systemd) path(unit string) string { return filepath.Join(s.Units, unit) }

func systemctl(args ...string) (string, error) {
	return command("", append([]string{"systemctl", "--user"}, args...)...)
}

// Name implements Scheduler.
func (Systemd) Name() string { return "systemd" }

// Available reports whether the user's systemd manager responds.
func (Systemd) Available() bool {
	_, err := systemctl("show-environment")
	return err == nil
}

// KitTimerOn reports whether the kit's weekly timer is still enabled.
func (s Systemd) KitTimerOn() bool {
	_, err := os.Lstat(filepath.Join(s.Units, "timers.target.wants", kitTimer))
	if err == nil {
		return true
	}
	state, _ := systemctl("is-enabled", kitTimer)
	return strings.HasPrefix(state, "enabled")
}

func unitQuote(word string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "%", "%%").Replace(word) + `"`
}

func execStart(argv []string) string {
	// systemd refuses quotes and backslashes in the program's path, but not in an argument.
	if strings.ContainsAny(argv[0], `"'\$`) {
		argv = append([]string{envProgram}, argv...)
	}
	words := make([]string, len(argv))
	for i, word := range argv {
		words[i] = strings.ReplaceAll(unitQuote(word), "$", "$$")
	}
	return strings.Join(words, " ")
}

// unitFields fills the templates of both units.
type unitFields struct {
	When        When
	Command     string
	Environment []string
	Calendars   []string
}

func renderUnits(job Job) (service, timer string) {
	fields := unitFields{When: job.When, Command: execStart(job.Argv), Calendars: job.When.calendars()}
	for _, entry := range job.Environment {
		fields.Environment = append(fields.Environment, unitQuote(entry))
	}
	return render(serviceUnit, fields), render(timerUnit, fields)
}

// Plan implements Scheduler.
func (s Systemd) Plan(job Job) (string, error) {
	if err := job.check(); err != nil {
		return "", err
	}
	return s.show(renderUnits(job)), nil
}

func (s Systemd) show(service, timer string) string {
	return fmt.Sprintf("# %s\n%s\n# %s\n%s", s.path(serviceUnit), service, s.path(timerUnit), timer)
}

// Install implements Scheduler.
func (s Systemd) Install(job Job) error {
	_, foreignService := readOwn(s.path(serviceUnit))
	_, foreignTimer := readOwn(s.path(timerUnit))
	if err := errors.Join(job.check(), foreignService, foreignTimer); err != nil {
		return err
	}
	service, timer := renderUnits(job)
	if err := fsx.Write(s.path(serviceUnit), []byte(service), fsx.Shared); err != nil {
		return err
	}
	if err := fsx.Write(s.path(timerUnit), []byte(timer), fsx.Shared); err != nil {
		return err
	}
	if err := startTimer(); err != nil {
		return fmt.Errorf("the units are in %s, but the timer is not on (try --cron or --servico): %w", s.Units, err)
	}
	return nil
}

func startTimer() error {
	steps := [][]string{
		{"daemon-reload"},
		{"enable", "--now", timerUnit},
		{"restart", timerUnit}, // the timer may be running with an older schedule
	}
	for _, args := range steps {
		if _, err := systemctl(args...); err != nil {
			return err
		}
	}
	return nil
}

// Current implements Scheduler.
func (s Systemd) Current() (content, when string) {
	service, _ := readOwn(s.path(serviceUnit))
	timer, _ := readOwn(s.path(timerUnit))
	if timer == "" {
		return "", ""
	}
	return s.show(service, timer), whenIn(timer)
}

// Remove implements Scheduler.
func (s Systemd) Remove() error {
	// Errors are ignored: without a user manager there is nothing to stop, and the files should still be removed.
	_, _ = systemctl("disable", "--now", timerUnit)
	var err error
	for _, unit := range []string{timerUnit, serviceUnit} {
		if content, _ := readOwn(s.path(unit)); content != "" {
			err = errors.Join(err, os.Remove(s.path(unit)))
		}
	}
	_, _ = systemctl("daemon-reload")
	return err
}

// calendars translates the schedule to systemd's OnCalendar lines.
func (w When) calendars() (lines []string) {
	for _, c := range w.split() {
		line := fmt.Sprintf("*-%s-%s %s:%s:00", listed(c.months, twoDigits), listed(c.days, twoDigits),
			listed(c.hours, twoDigits), listed(c.minutes, twoDigits))
		if c.weekdays != nil {
			line = listed(c.weekdays, weekdayName) + " " + line
		}
		lines = append(lines, line)
	}
	return lines
}

func listed(values []int, name func(int) string) string {
	var names []string
	for _, value := range values {
		names = append(names, name(value))
	}
	return cmp.Or(strings.Join(names, ","), "*")
}

func twoDigits(n int) string { return fmt.Sprintf("%02d", n) }

func weekdayName(n int) string { return time.Weekday(n).String()[:len("Sun")] }
