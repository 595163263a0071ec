package deploy

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
)

const (
	taskFile     = "jardim-task.xml"
	taskName     = "jardim"
	mostTriggers = 48 // the Task Scheduler's limit
)

// WindowsTask schedules with the Task Scheduler. A task has no variables of its own: it gets the user's. Data is
// jardim's data folder.
type WindowsTask struct{ Data string }

func (t WindowsTask) path() string { return filepath.Join(t.Data, taskFile) }

// Name implements Scheduler.
func (WindowsTask) Name() string { return "schtasks" }

// Available reports whether there is a schtasks program.
func (WindowsTask) Available() bool { return hasProgram("schtasks") }

// trigger is one time of day, on some days.
type trigger struct {
	Time     string
	Months   []time.Month
	Weekdays []time.Weekday
	Days     []int // of the month, if there are no Weekdays
	Weekly   bool  // in every month
}

func (c calendar) triggers() (all []trigger) {
	days := trigger{Days: orAll(c.days, 1, 31), Weekly: c.months == nil}
	for _, month := range orAll(c.months, 1, 12) {
		days.Months = append(days.Months, time.Month(month))
	}
	for _, weekday := range c.weekdays {
		days.Weekdays = append(days.Weekdays, time.Weekday(weekday))
	}
	for _, hour := range orAll(c.hours, 0, 23) {
		for _, minute := range orAll(c.minutes, 0, 59) {
			days.Time = fmt.Sprintf("%02d:%02d:00", hour, minute)
			all = append(all, days)
		}
	}
	return all
}

func orAll(values []int, first, last int) []int {
	if values != nil {
		return values
	}
	for value := first; value <= last; value++ {
		values = append(values, value)
	}
	return values
}

type taskFields struct {
	When                      When
	Today, Program, Arguments string
	Triggers                  []trigger
}

// beforeQuote matches the backslashes that Windows would take for escapes: those before a quote, or the closing one.
var beforeQuote = regexp.MustCompile(`(\\*)("|$)`)

// windowsQuote quotes an argument as a program's start-up code reads it.
func windowsQuote(word string) string {
	doubled := beforeQuote.ReplaceAllString(word, "$1$1$2")
	return `"` + strings.ReplaceAll(doubled, `"`, `\"`) + `"`
}

func (WindowsTask) render(job Job) (string, error) {
	if err := job.check(); err != nil {
		return "", err
	}
	fields := taskFields{When: job.When, Today: time.Now().Format(time.DateOnly), Program: job.Argv[0]}
	var arguments []string
	for _, word := range job.Argv[1:] {
		arguments = append(arguments, windowsQuote(word))
	}
	fields.Arguments = strings.Join(arguments, " ")
	if strings.Count(fields.Program+fields.Arguments, "%") > 1 {
		return "", fmt.Errorf("cannot schedule %q: Windows takes the text between two %% for a variable", job.Argv)
	}
	for _, c := range job.When.split() {
		fields.Triggers = append(fields.Triggers, c.triggers()...)
	}
	if len(fields.Triggers) > mostTriggers {
		return "", job.When.tooOften("scheduled task", mostTriggers)
	}
	return render(taskFile, fields), nil
}

// Plan implements Scheduler.
func (t WindowsTask) Plan(job Job) (string, error) {
	content, err := t.render(job)
	return "# " + t.path() + "\n" + content, err
}

// Install implements Scheduler.
func (t WindowsTask) Install(job Job) error {
	content, err := t.render(job)
	if err != nil {
		return err
	}
	if existing, err := queryTask(); err == nil && !strings.Contains(existing, writtenMark) {
		return fmt.Errorf("the scheduled task %s was not written by jardim; rename it first", taskName)
	}
	encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(content))
	if err != nil {
		return err
	}
	if err := fsx.Write(t.path(), encoded, fsx.Private); err != nil {
		return err
	}
	_, err = command("", "schtasks", "/Create", "/F", "/TN", taskName, "/XML", t.path())
	return err
}

func queryTask() (string, error) {
	printed, err := command("", "schtasks", "/Query", "/TN", taskName, "/XML")
	return text.Characters([]byte(printed)), err
}

// Current implements Scheduler.
func (t WindowsTask) Current() (content, when string) {
	content, _ = readOwn(t.path())
	if _, err := queryTask(); content == "" || err != nil {
		return "", ""
	}
	return content, whenIn(content)
}

// Remove implements Scheduler.
func (t WindowsTask) Remove() error {
	if _, err := command("", "schtasks", "/Delete", "/F", "/TN", taskName); err != nil {
		return err
	}
	return fsx.Remove(t.path())
}
