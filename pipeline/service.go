package pipeline

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/robfig/cron/v3"

	"jardim/deploy"
	"jardim/internal/base/fsx"
	"jardim/internal/setup/schedule"
)

// Serve runs job on a schedule until ctx ends, and then waits for a run in
// progress. A run that was missed, while stopped or asleep, is made up once.
func (g *Garden) Serve(ctx context.Context, when deploy.When, job func(context.Context) error) error {
	unlock, err := fsx.Lock(g.Dirs.InData("servico.lock"), 0, nil)
	if err != nil {
		return fmt.Errorf("is another `jardim agendar --servico` running? %w", err)
	}
	defer unlock()
	err = schedule.Update(g.Dirs, func(state *schedule.State) {
		if state.Service = when.String(); state.Since.IsZero() {
			state.Since = time.Now()
		}
	})
	if err != nil {
		return err
	}
	var running sync.Mutex
	last := schedule.Read(g.Dirs).Base()
	runIfDue := cron.FuncJob(func() {
		if !running.TryLock() {
			return
		}
		defer running.Unlock()
		if ctx.Err() != nil || when.Next(last).After(time.Now()) {
			return
		}
		outcome := job(ctx)
		if last = time.Now().Round(0); ctx.Err() != nil && outcome != nil {
			return // cut short, so still due at the next start
		}
		if err := errors.Join(outcome, schedule.Ran(g.Dirs, outcome)); err != nil {
			fmt.Fprintln(g.Stderr, "jardim: the run failed; the schedule goes on:", err)
		}
	})
	scheduler := cron.New()
	scheduler.Schedule(when, runIfDue)
	// Timers stand still while a laptop sleeps, so the wall clock is also polled.
	scheduler.Schedule(cron.Every(time.Minute), runIfDue)
	scheduler.Start()
	runIfDue()
	<-ctx.Done()
	<-scheduler.Stop().Done()
	return nil
}
