package deploy

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"jardim/internal/base/text"
	"jardim/internal/setup/config"
)

// Monday is the default schedule.
const Monday = "30 7 * * 1"

// When is a cron expression.
type When struct {
	expression string
	cron.Schedule
	spec *cron.SpecSchedule // nil for an interval, such as @every 1h
}

// ParseWhen reads five fields, or a name such as @weekly.
func ParseWhen(expression string) (When, error) {
	fields := strings.Fields(expression)
	if len(fields) == 5 {
		// cron takes 7 for Sunday, and the library does not.
		days := strings.Split(fields[4], ",")
		for i, day := range days {
			if from, isRange := strings.CutSuffix(day, "-7"); isRange {
				days[i] = from + "-6,0"
			} else if day == "7" {
				days[i] = "0"
			}
		}
		fields[4] = strings.Join(days, ",")
	}
	normal := strings.ReplaceAll(strings.Join(fields, " "), "?", "*")
	if strings.Contains(normal, "TZ=") {
		return When{}, fmt.Errorf("%q names a time zone; the schedule follows the machine's", expression)
	}
	schedule, err := cron.ParseStandard(normal)
	if err != nil {
		return When{}, fmt.Errorf("%q is not a cron expression such as %q: %w", expression, Monday, err)
	}
	if schedule.Next(time.Now()).IsZero() {
		return When{}, fmt.Errorf("%q never happens", expression)
	}
	spec, _ := schedule.(*cron.SpecSchedule)
	return When{normal, schedule, spec}, nil
}

func (w When) String() string { return w.expression }

// LongestGap is the most time that passes between two runs in the coming year.
func (w When) LongestGap(from time.Time) time.Duration {
	var longest time.Duration
	for at := w.Next(from); !at.IsZero() && at.Before(from.AddDate(1, 0, 1)); at = w.Next(at.Add(12 * time.Hour)) {
		longest = max(longest, w.Next(at).Sub(at))
	}
	return longest
}

// Job is a run with all that it depends on pinned.
type Job struct {
	When        When
	Argv        []string
	Environment []string // NAME=value
}

// PinnedEnvironment returns the variables that a scheduler would not provide.
func PinnedEnvironment() []string {
	pinned := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, value, _ := strings.Cut(entry, "=")
		// The session's own variables die with it.
		transient := text.HasAnyPrefix(name, "XDG_SESSION", "XDG_SEAT", "XDG_VTNR", "XDG_RUNTIME", "XDG_ACTIVATION")
		return value == "" || transient || !text.List("PATH HOME TZ CLAUDE_CONFIG_DIR CODEX_HOME").Has(name) && !text.HasAnyPrefix(name, "XDG_", "AQA_")
	})
	slices.Sort(pinned)
	return pinned
}

func (j Job) check() error {
	if j.When.spec == nil {
		return fmt.Errorf("%q is an interval, which only --servico can keep; give fixed times, such as %q", j.When, Monday)
	}
	for _, word := range slices.Concat(j.Argv, j.Environment) {
		if strings.ContainsAny(word, "\n\r") {
			return fmt.Errorf("cannot schedule %q: it holds a line break", word)
		}
	}
	return nil
}

// Scheduler is one of the system's ways to run a job.
type Scheduler interface {
	Name() string
	Available() bool
	// Plan returns what Install would write.
	Plan(Job) (string, error)
	Install(Job) error
	// Current returns what is installed and its cron expression, or "".
	Current() (content, when string)
	Remove() error
}

// Schedulers lists the system's schedulers, the preferred one first.
func Schedulers(dirs config.Dirs) []Scheduler {
	return []Scheduler{Systemd{Units: dirs.Units}, Crontab{Data: dirs.Data}}
}

// command runs one of the system's tools, and puts what it said in the error.
func command(input string, argv ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr, cmd.Env = strings.NewReader(input), &stderr, append(os.Environ(), "LC_ALL=C")
	out, err := cmd.Output()
	if err != nil {
		return string(out), fmt.Errorf("%s: %w: %s", strings.Join(argv, " "), err, text.Line(stderr.String()))
	}
	return string(out), nil
}
