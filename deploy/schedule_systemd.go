package deploy

import (
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/template"
	"time"

	"jardim/internal/base/fsx"
)

//go:embed templates
var templates embed.FS

const (
	serviceUnit = "jardim.service"
	timerUnit   = "jardim.timer"
	unitMark    = "# Written by `jardim agendar`"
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

func render(unit string, fields unitFields) string {
	var out strings.Builder
	if err := template.Must(template.ParseFS(templates, "templates/"+unit)).Execute(&out, fields); err != nil {
		panic(err) // the templates are embedded, and both are tested
	}
	return out.String()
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

// readOwn reads a unit file, and fails if jardim did not write it.
func (s Systemd) readOwn(unit string) (string, error) {
	data, _ := fsx.Read(s.path(unit))
	if len(data) > 0 && !strings.HasPrefix(string(data), unitMark) {
		return "", fmt.Errorf("%s was not written by jardim; move it away first", s.path(unit))
	}
	return string(data), nil
}

// Install implements Scheduler.
func (s Systemd) Install(job Job) error {
	_, foreignService := s.readOwn(serviceUnit)
	_, foreignTimer := s.readOwn(timerUnit)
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
	service, _ := s.readOwn(serviceUnit)
	timer, _ := s.readOwn(timerUnit)
	if timer == "" {
		return "", ""
	}
	_, when, _ = strings.Cut(timer, "# quando: ")
	when, _, _ = strings.Cut(when, "\n")
	return s.show(service, timer), when
}

// Remove implements Scheduler.
func (s Systemd) Remove() error {
	// Errors are ignored: without a user manager there is nothing to stop, and the files should still be removed.
	_, _ = systemctl("disable", "--now", timerUnit)
	var err error
	for _, unit := range []string{timerUnit, serviceUnit} {
		if content, _ := s.readOwn(unit); content != "" {
			err = errors.Join(err, os.Remove(s.path(unit)))
		}
	}
	_, _ = systemctl("daemon-reload")
	return err
}

// starBit is how the cron library marks a field that was written as "*".
const starBit = 1 << 63

// calendars translates the schedule to systemd's OnCalendar lines. cron runs when either the day of the month or the
// day of the week matches, and systemd only when both do, so a schedule that sets both needs two lines.
func (w When) calendars() []string {
	weekdays := calendarField(w.spec.Dow, 0, 6, weekdayName)
	days := calendarField(w.spec.Dom, 1, 31, twoDigits)
	if eitherDayFits := w.spec.Dom&starBit == 0 && w.spec.Dow&starBit == 0; eitherDayFits {
		return []string{w.calendarOn(weekdays, "*"), w.calendarOn("*", days)}
	}
	return []string{w.calendarOn(weekdays, days)}
}

func (w When) calendarOn(weekdays, days string) string {
	months := calendarField(w.spec.Month, 1, 12, twoDigits)
	hours := calendarField(w.spec.Hour, 0, 23, twoDigits)
	minutes := calendarField(w.spec.Minute, 0, 59, twoDigits)
	moment := fmt.Sprintf("*-%s-%s %s:%s:00", months, days, hours, minutes)
	if weekdays == "*" {
		return moment
	}
	return weekdays + " " + moment
}

// calendarField lists the values from first to last whose bits are set. It returns "*" if all are set.
func calendarField(bits uint64, first, last int, name func(int) string) string {
	var names []string
	for value := first; value <= last; value++ {
		if bits&(1<<value) != 0 {
			names = append(names, name(value))
		}
	}
	if len(names) == last-first+1 {
		return "*"
	}
	return strings.Join(names, ",")
}

func twoDigits(n int) string { return fmt.Sprintf("%02d", n) }

func weekdayName(n int) string { return time.Weekday(n).String()[:len("Sun")] }
