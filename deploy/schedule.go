package deploy

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"jardim/internal/agent"
	"jardim/internal/base/text"
	"jardim/internal/config"
)

const (
	envProgram   = "/usr/bin/env"
	scheduleLog  = "agendado.log" // in the data folder
	commandLimit = 30 * time.Second
)

// Job is a command to schedule, with the environment that it needs.
type Job struct {
	When        When
	Argv        []string
	Environment []string // NAME=value
}

// PinnedEnvironment returns the current variables that a run needs and a scheduler would not provide.
func PinnedEnvironment() []string {
	pinned := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, value, _ := strings.Cut(entry, "=")
		return value == "" || !worthPinning(name)
	})
	slices.Sort(pinned)
	return pinned
}

func worthPinning(variable string) bool {
	const general text.List = "PATH HOME TZ"
	if text.HasAnyPrefix(variable, "XDG_SESSION", "XDG_SEAT", "XDG_VTNR", "XDG_RUNTIME", "XDG_ACTIVATION") {
		return false // these are valid only during the login session
	}
	return general.Has(variable) ||
		text.HasAnyPrefix(variable, "XDG_", "AQA_") ||
		slices.Contains(agent.Variables(), variable)
}

func (j Job) check() error {
	if j.When.spec == nil {
		const message = "%q is an interval, which only --servico can keep; give fixed times, such as %q"
		return fmt.Errorf(message, j.When, DefaultWhen)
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
	// Current returns the installed text and its cron expression. Both are "" if nothing is installed.
	Current() (content, when string)
	Remove() error
}

// Schedulers lists the system's schedulers, the preferred one first.
func Schedulers(dirs config.Dirs) []Scheduler { return schedulersOn(runtime.GOOS, dirs) }

func schedulersOn(system string, dirs config.Dirs) []Scheduler {
	switch system {
	case "darwin": // cron loses a run while the machine sleeps
		return []Scheduler{Launchd{Home: dirs.Home, Data: dirs.Data}, Crontab{Data: dirs.Data}}
	case "windows":
		return []Scheduler{WindowsTask{Data: dirs.Data}}
	}
	return []Scheduler{Systemd{Units: dirs.Units}, Crontab{Data: dirs.Data}}
}

func hasProgram(name string) bool {
	_, err := exec.LookPath(name)
	return err == nil
}

// command runs a system tool and returns its stdout. An error includes the tool's stderr.
func command(input string, argv ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), commandLimit)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Stdin = strings.NewReader(input)
	cmd.Stderr = &stderr
	cmd.Env = append(os.Environ(), "LC_ALL=C") // callers look for English words in the error
	out, err := cmd.Output()
	if err != nil {
		return string(out), fmt.Errorf("%s: %w: %s", strings.Join(argv, " "), err, text.Line(stderr.String()))
	}
	return string(out), nil
}
