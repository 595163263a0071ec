package deploy

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"jardim/internal/config"
)

// serveFor serves an hourly schedule for a stretch of synctest's clock.
func serveFor(t *testing.T, dirs config.Dirs, stretch time.Duration, run RunFunc) (stderr string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), stretch)
	defer cancel()
	var said strings.Builder
	if err := Serve(ctx, dirs, jobAt(t, "@every 1h").When, run, &said); err != nil {
		t.Fatal(err)
	}
	return said.String()
}

func TestServeRunsWhatIsDue(t *testing.T) {
	const never = 0
	for name, c := range map[string]struct {
		sinceLastRun, stretch time.Duration
		runs                  int
	}{
		"a first start waits":          {never, 30 * time.Minute, 0},
		"on schedule":                  {never, 150 * time.Minute, 2},
		"missed runs are made up once": {48 * time.Hour, time.Second, 1},
		"the wall clock is polled":     {50 * time.Minute, 30 * time.Minute, 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			dirs := scratchDirs(t)
			if c.sinceLastRun != never {
				setState(
					t,
					dirs,
					ScheduleState{Since: time.Now().AddDate(-1, 0, 0), LastRun: time.Now().Add(-c.sinceLastRun)},
				)
			}
			runs := 0
			serveFor(t, dirs, c.stretch, func(context.Context) error {
				runs++
				return nil
			})
			if state := ReadState(dirs); runs != c.runs || state.Service != "@every 1h" {
				t.Errorf("%s: %d runs, %+v", name, runs, state)
			}
		})
	}
}

func TestAFailedRunIsRecordedAndTheScheduleGoesOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dirs := scratchDirs(t)
		said := serveFor(t, dirs, 150*time.Minute, func(context.Context) error { return errors.New("disk full") })
		if said != strings.Repeat("jardim: the run failed; the schedule goes on: disk full\n", 2) {
			t.Errorf("said %q", said)
		}
		if got := ReadState(dirs).Failure; got != "disk full" {
			t.Errorf("recorded %q", got)
		}
		if err := NoteRun(dirs, nil); err != nil || ReadState(dirs).Failure != "" {
			t.Errorf("a good run did not clear it: %v", err)
		}
	})
}

func TestARunThatIsCutShortIsWaitedForAndStaysDue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dirs := scratchDirs(t)
		ended := 0
		said := serveFor(t, dirs, 150*time.Minute, func(ctx context.Context) error {
			<-ctx.Done()
			time.Sleep(time.Second)
			ended++
			return ctx.Err()
		})
		if state := ReadState(dirs); ended != 1 || said != "" || !state.LastRun.IsZero() {
			t.Errorf("%d ended, said %q, %+v", ended, said, state)
		}
	})
}

func TestASecondServiceIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dirs := scratchDirs(t)
		when := jobAt(t, "@daily").When
		var second error
		serveFor(t, dirs, 90*time.Minute, func(ctx context.Context) error {
			second = Serve(ctx, dirs, when, nil, io.Discard)
			return nil
		})
		if second == nil || !strings.Contains(second.Error(), "is another `jardim agendar --servico` running?") {
			t.Errorf("got %v", second)
		}
	})
}

func TestInOwnProcess(t *testing.T) {
	newMachine(t).With("jardim", `echo "$1"; echo oops >&2; exit 3`)
	var stdout, stderr strings.Builder
	err := InOwnProcess([]string{"jardim", "run"}, &stdout, &stderr)(t.Context())
	if err == nil || stdout.String() != "run\n" || stderr.String() != "oops\n" {
		t.Errorf("%q, %q, %v", stdout.String(), stderr.String(), err)
	}
}
