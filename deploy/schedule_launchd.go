package deploy

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
)

const (
	launchdFile  = "jardim.plist"
	launchdLabel = "jardim"
	mostMoments  = 1000
)

// Launchd schedules with an agent of macOS, which makes up for a run that it missed during sleep.
type Launchd struct{ Home, Data string }

func (l Launchd) path() string { return filepath.Join(l.Home, "Library", "LaunchAgents", launchdFile) }

func launchdDomain() string { return fmt.Sprint("gui/", os.Getuid()) }

// Name implements Scheduler.
func (Launchd) Name() string { return "launchd" }

// Available reports whether there is a launchctl program.
func (Launchd) Available() bool { return hasProgram("launchctl") }

// moment is one entry of StartCalendarInterval, which has one value for each field that it limits.
type moment []momentField

type momentField struct {
	Key   string
	Value int
}

// moments stops once it has too many.
func (c calendar) moments() []moment {
	all := []moment{nil}
	keys := [...]string{"Month", "Day", "Weekday", "Hour", "Minute"}
	for i, values := range [...][]int{c.months, c.days, c.weekdays, c.hours, c.minutes} {
		if values == nil || len(all) > mostMoments {
			continue
		}
		var longer []moment
		for _, start := range all {
			for _, value := range values {
				longer = append(longer, append(slices.Clone(start), momentField{keys[i], value}))
			}
		}
		all = longer
	}
	return all
}

type launchdFields struct {
	Label, Log  string
	When        When
	Argv        []string
	Environment map[string]string
	Moments     []moment
}

func (l Launchd) render(job Job) (string, error) {
	if err := job.check(); err != nil {
		return "", err
	}
	fields := launchdFields{
		Label: launchdLabel, Log: filepath.Join(l.Data, scheduleLog), When: job.When, Argv: job.Argv,
		Environment: map[string]string{},
	}
	for _, entry := range job.Environment {
		name, value, _ := strings.Cut(entry, "=")
		fields.Environment[name] = value
	}
	for _, c := range job.When.split() {
		fields.Moments = append(fields.Moments, c.moments()...)
	}
	if len(fields.Moments) > mostMoments {
		return "", job.When.tooOften("launchd agent", mostMoments)
	}
	return render(launchdFile, fields), nil
}

// Plan implements Scheduler.
func (l Launchd) Plan(job Job) (string, error) {
	content, err := l.render(job)
	return "# " + l.path() + "\n" + content, err
}

// Install implements Scheduler.
func (l Launchd) Install(job Job) error {
	content, err := l.render(job)
	_, foreign := readOwn(l.path())
	if err := errors.Join(err, foreign); err != nil {
		return err
	}
	if err := fsx.MakeDir(l.Data, fsx.Private); err != nil { // for the log
		return err
	}
	// launchd refuses a file that others may write.
	if err := fsx.Write(l.path(), []byte(content), fsx.Private); err != nil {
		return err
	}
	l.unload() // it may be loaded with an older schedule
	if _, err := command("", "launchctl", "bootstrap", launchdDomain(), l.path()); err != nil {
		return fmt.Errorf("%s is written, but not loaded until your next login: %w", l.path(), err)
	}
	return nil
}

// unload ignores the error of an agent that is not loaded.
func (Launchd) unload() { _, _ = command("", "launchctl", "bootout", launchdDomain()+"/"+launchdLabel) }

// Current implements Scheduler.
func (l Launchd) Current() (content, when string) {
	content, _ = readOwn(l.path())
	return content, whenIn(content)
}

// Remove implements Scheduler.
func (l Launchd) Remove() error {
	l.unload()
	return fsx.Remove(l.path())
}
