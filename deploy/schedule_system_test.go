package deploy

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"jardim/internal/config"
)

func scratchDirs(t *testing.T) config.Dirs {
	t.Helper()
	return config.Dirs{Data: t.TempDir(), Units: t.TempDir()}
}

func jobAt(t *testing.T, expression string) Job {
	t.Helper()
	when, err := ParseWhen(expression)
	if err != nil {
		t.Fatal(err)
	}
	return Job{When: when, Argv: []string{"/bin/jardim", "run"}}
}

func setState(t *testing.T, dirs config.Dirs, to ScheduleState) {
	t.Helper()
	if err := updateState(dirs, func(state *ScheduleState) { *state = to }); err != nil {
		t.Fatal(err)
	}
}

func TestWhichSchedulerIsChosen(t *testing.T) {
	for _, c := range []struct {
		systemd, cron bool
		only, want    string
	}{
		{systemd: true, cron: true, want: "systemd"},
		{systemd: true, cron: true, only: "cron", want: "cron"},
		{cron: true, want: "cron"},
		{cron: true, only: "systemd", want: "systemd"},
	} {
		machine := newMachine(t)
		if c.systemd {
			machine.WithSystemd()
		}
		if c.cron {
			machine.WithCron()
		}
		if got, found := (System{Only: c.only}).choose(); !found || got.Name() != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestWithNoSchedulerThereIsOnlyAPlan(t *testing.T) {
	newMachine(t)
	system := System{Dirs: scratchDirs(t)}
	job := jobAt(t, DefaultWhen)
	if plan, err := system.Plan(job); err != nil || !strings.Contains(plan, "OnCalendar=") {
		t.Errorf("plan: %q, %v", plan, err)
	}
	if done, err := system.Install(job); !errors.Is(err, errNoScheduler) || done.With != "" {
		t.Errorf("install: %+v, %v", done, err)
	}
}

func TestInstallReplacesEveryOtherSchedule(t *testing.T) {
	machine := newMachine(t).WithSystemd().WithCron()
	system := System{Dirs: scratchDirs(t)}
	onlyCron := System{Dirs: system.Dirs, Only: "cron"}
	setState(t, system.Dirs, ScheduleState{Service: "@daily", Failure: "old"})
	if done, err := system.Install(jobAt(t, DefaultWhen)); err != nil || done.Replaced != nil {
		t.Fatalf("first: %+v, %v", done, err)
	}
	if state := ReadState(system.Dirs); state.Service != "" || state.Failure != "" || state.Since.IsZero() {
		t.Errorf("state: %+v", state)
	}
	if removed, err := onlyCron.Remove(); err != nil || removed != nil || onlyCron.Current() != nil {
		t.Errorf("narrowed to cron, it saw systemd's: %q, %v", removed, err)
	}

	done, err := onlyCron.Install(jobAt(t, "@weekly"))
	if err != nil || done.With != "cron" || !slices.Equal(done.Replaced, []string{"systemd"}) {
		t.Fatalf("second: %+v, %v", done, err)
	}
	want := []ScheduleEntry{{Content: machine.Read(crontabFile), Expression: "@weekly"}}
	if got := system.Current(); !slices.Equal(got, want) {
		t.Errorf("current: %+v", got)
	}
	if removed, err := system.Remove(); err != nil || !slices.Equal(removed, []string{"cron"}) {
		t.Errorf("removed %q, %v", removed, err)
	}
}

func TestAFailedInstallKeepsTheEarlierSchedule(t *testing.T) {
	machine := newMachine(t).WithCron()
	dirs := scratchDirs(t)
	if _, err := (System{Dirs: dirs}).Install(jobAt(t, DefaultWhen)); err != nil {
		t.Fatal(err)
	}
	done, err := System{Dirs: dirs, Only: "systemd"}.Install(jobAt(t, DefaultWhen))
	if err == nil || done.With != "" || machine.Read(crontabFile) == "" {
		t.Errorf("%+v, %v", done, err)
	}
}

func TestForgetService(t *testing.T) {
	dirs := scratchDirs(t)
	setState(t, dirs, ScheduleState{Service: "@daily", Failure: "kept"})
	if err := ForgetService(dirs); err != nil || ReadState(dirs) != (ScheduleState{Failure: "kept"}) {
		t.Errorf("%+v, %v", ReadState(dirs), err)
	}
}
