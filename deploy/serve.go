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

// RunFunc is what Serve does each time. It should end soon after its context does.
type RunFunc func(context.Context) error

// Serve runs on a schedule until ctx ends, and then waits for a run in progress.
// A run that was missed, while stopped or asleep, is made up once.
func Serve(ctx context.Context, dirs config.Dirs, when When, run RunFunc, stderr io.Writer) error {
	unlock, err := fsx.Lock(dirs.InData("servico.lock"), 0, nil)
	if err != nil {
		return fmt.Errorf("is another `jardim agendar --servico` running? %w", err)
	}
	defer unlock()
	if err := noteService(dirs, when); err != nil {
		return err
	}
	s := &service{dirs: dirs, when: when, run: run, stderr: stderr, last: ReadState(dirs).Base()}
	tick := cron.FuncJob(func() { s.runIfDue(ctx) })
	timers := cron.New()
	timers.Schedule(when, tick)
	// Timers stand still while a laptop sleeps, so the wall clock is also polled.
	timers.Schedule(cron.Every(time.Minute), tick)
	timers.Start()
	tick()
	<-ctx.Done()
	<-timers.Stop().Done()
	return nil
}

// noteService keeps an earlier start, from which a missed run is counted.
func noteService(dirs config.Dirs, when When) error {
	return UpdateState(dirs, func(state *ScheduleState) {
		state.Service = when.String()
		if state.Since.IsZero() {
			state.Since = time.Now()
		}
	})
}

// service is the scheduler in the foreground.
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
	s.last = time.Now().Round(0) // by the wall clock alone, which goes on during sleep
	if cutShort := outcome != nil && ctx.Err() != nil; cutShort {
		return // so it is still due at the next start
	}
	if err := errors.Join(outcome, NoteRun(s.dirs, outcome)); err != nil {
		fmt.Fprintln(s.stderr, "jardim: the run failed; the schedule goes on:", err)
	}
}

// InOwnProcess makes each run a process of its own, so that none can bring the scheduler down or keep its memory.
func InOwnProcess(argv []string, stdout, stderr io.Writer) RunFunc {
	const grace = 5 * time.Second
	return func(ctx context.Context) error {
		cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
		cmd.Stdout = stdout
		cmd.Stderr = stderr
		// On SIGTERM a run gets a moment to finish; killing it after that loses nothing.
		cmd.Cancel = func() error { return os.ErrProcessDone }
		cmd.WaitDelay = grace
		return cmd.Run()
	}
}
