package deploy

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/robfig/cron/v3"

	"jardim/internal/base/fsx"
	"jardim/internal/config"
)

// RunFunc is one scheduled run. It should return soon after its context is done.
type RunFunc func(context.Context) error

// Serve calls run on a schedule until ctx is done, and then waits for a run in progress. If runs were missed while the
// process was stopped or the machine was asleep, it runs once to catch up.
func Serve(ctx context.Context, dirs config.Dirs, when When, run RunFunc, stderr io.Writer) error {
	unlock, err := fsx.Lock(dirs.InData("servico.lock"), 0, nil)
	if err != nil {
		return fmt.Errorf("is another `jardim agendar --servico` running? %w", err)
	}
	defer unlock()
	err = updateState(dirs, func(state *ScheduleState) {
		state.Service = when.String()
		if state.Since.IsZero() { // an earlier start is kept, so that a missed run is noticed
			state.Since = time.Now()
		}
	})
	if err != nil {
		return err
	}
	s := &service{dirs: dirs, when: when, run: run, stderr: stderr, last: ReadState(dirs).CountFrom()}
	tick := cron.FuncJob(func() { s.runIfDue(ctx) })
	timers := cron.New()
	timers.Schedule(when, tick)
	// Timers stop while a laptop sleeps, so the wall clock is also checked every minute.
	timers.Schedule(cron.Every(time.Minute), tick)
	timers.Start()
	tick()
	<-ctx.Done()
	<-timers.Stop().Done()
	return nil
}

// service is the state of Serve.
type service struct {
	dirs   config.Dirs
	when   When
	run    RunFunc
	stderr io.Writer

	running sync.Mutex // also guards last
	last    time.Time
}

func (s *service) runIfDue(ctx context.Context) {
	if !s.running.TryLock() {
		return
	}
	defer s.running.Unlock()
	if ctx.Err() != nil || s.when.Next(s.last).After(time.Now()) {
		return
	}
	outcome := s.run(ctx)
	s.last = time.Now().Round(0) // drops the monotonic clock, which stops during sleep
	if cutShort := outcome != nil && ctx.Err() != nil; cutShort {
		return // the run is not recorded, so it is still due at the next start
	}
	if err := errors.Join(outcome, NoteRun(s.dirs, outcome)); err != nil {
		fmt.Fprintln(s.stderr, "jardim: the run failed; the schedule goes on:", err)
	}
}

// InOwnProcess returns a RunFunc that starts argv as a child process, so that a run cannot crash the scheduler or leave
// it holding memory.
func InOwnProcess(argv []string, stdout, stderr io.Writer) RunFunc {
	const grace = 5 * time.Second
	return func(ctx context.Context) error {
		cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
		cmd.Stdout = stdout
		cmd.Stderr = stderr
		// On SIGTERM the run gets the grace period to finish. Killing it after that loses no data.
		cmd.Cancel = func() error { return os.ErrProcessDone }
		cmd.WaitDelay = grace
		return cmd.Run()
	}
}
