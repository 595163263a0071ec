package deploy

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
)

func mondayJob(t *testing.T, argv ...string) Job {
	t.Helper()
	return Job{When: mustParseWhen(t, DefaultWhen), Argv: argv}
}

func TestEverySchedulerInstallsShowsAndRemoves(t *testing.T) {
	machine := newMachine(t)
	schedulers := Schedulers(config.Dirs{Units: t.TempDir(), Data: t.TempDir()})
	for i, name := range []string{"systemd", "cron"} {
		if s := schedulers[i]; s.Name() != name || s.Available() {
			t.Errorf("want %s, not available; got %s", name, s.Name())
		}
	}
	machine.WithSystemd().WithCron()
	for _, s := range schedulers {
		for _, expression := range []string{DefaultWhen, "@daily"} { // the second replaces the first
			job := Job{When: mustParseWhen(t, expression), Argv: []string{"/bin/jardim"}}
			plan, _ := s.Plan(job)
			err := s.Install(job)
			if content, when := s.Current(); err != nil || content != plan || when != expression {
				t.Errorf("%s: %v; at %q:\n%s", s.Name(), err, when, content)
			}
		}
		err := s.Remove()
		if content, when := s.Current(); err != nil || content+when != "" || !s.Available() {
			t.Errorf("%s: %v; left %q", s.Name(), err, content)
		}
	}
}

func TestEverySchedulerRefusesAJobThatItCannotKeep(t *testing.T) {
	newMachine(t).WithSystemd().WithCron()
	for want, job := range map[string]Job{
		"is an interval":  {When: mustParseWhen(t, "@every 1h"), Argv: []string{"j"}},
		`"a\nb": it hold`: mondayJob(t, "j", "a\nb"),
		`"A=\r": it hold`: {When: mustParseWhen(t, DefaultWhen), Argv: []string{"j"}, Environment: []string{"A=\r"}},
	} {
		for _, s := range Schedulers(config.Dirs{Units: t.TempDir(), Data: t.TempDir()}) {
			_, planErr := s.Plan(job)
			for _, err := range []error{planErr, s.Install(job)} {
				if err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("%s: got %v, want %q", s.Name(), err, want)
				}
			}
		}
	}
}

func TestCronQuote(t *testing.T) {
	for word, want := range map[string]string{
		"/a/b": "/a/b",
		"a b":  "'a b'",
		"a%b":  `a\%b`,
		"a %b": `'a '\%'b'`,
	} {
		if got := cronQuote(word); got != want {
			t.Errorf("%q: got %s, want %s", word, got, want)
		}
	}
}

func TestCronKeepsTheUsersLines(t *testing.T) {
	const users = "MAILTO=me\n# 0 0 * * * off # jardim agendar\n@reboot backup"
	machine := newMachine(t).WithCron()
	machine.Write(crontabFile, users)
	cron := Crontab{Data: t.TempDir()}
	err := cron.Install(mondayJob(t, "/bin/jardim", "run"))
	ours := "30 7 * * 1 /usr/bin/env /bin/jardim run >> " + cron.Data + "/agendado.log 2>&1 # jardim agendar\n"
	if got := machine.Read(crontabFile); err != nil || got != users+"\n"+ours {
		t.Errorf("installed: %v\n%s", err, got)
	}
	err = cron.Remove()
	if got := machine.Read(crontabFile); err != nil || got != users+"\n" {
		t.Errorf("removed: %v\n%s", err, got)
	}
}

func TestAnUnreadableCrontabIsNotReplaced(t *testing.T) {
	newMachine(t).With("crontab", `[ "$1" != -l ] || { echo not allowed >&2; exit 1; }`)
	cron := Crontab{Data: t.TempDir()}
	for _, err := range []error{cron.Install(mondayJob(t, "j")), cron.Remove()} {
		if err == nil || !strings.Contains(err.Error(), "not allowed") {
			t.Errorf("got %v", err)
		}
	}
}

func TestALongCronCommandGoesInAScript(t *testing.T) {
	machine := newMachine(t).WithCron()
	cron := Crontab{Data: t.TempDir()}
	long := strings.Repeat("x", 1000)
	if err := cron.Install(mondayJob(t, "j", long)); err != nil {
		t.Fatal(err)
	}
	if line := machine.Read(crontabFile); !strings.HasPrefix(line, DefaultWhen+" /bin/sh "+cron.scriptPath()+" >> ") {
		t.Errorf("line: %s", line)
	}
	if script, _ := os.ReadFile(cron.scriptPath()); string(script) != "exec /usr/bin/env j "+long+"\n" {
		t.Errorf("script: %s", script)
	}
	if err := cron.Remove(); err != nil || fsx.IsFile(cron.scriptPath()) {
		t.Errorf("the script is left: %v", err)
	}
}

func TestUnits(t *testing.T) {
	job := mondayJob(t, "/my apps/jardim", `50% "$x" \`)
	job.Environment = []string{"A=$1%", "B=2"}
	service, timer := renderUnits(job)
	const wantService = `Environment="A=$1%%"
Environment="B=2"
ExecStart="/my apps/jardim" "50%% \"$$x\" \\"
`
	if !strings.HasSuffix(service, wantService) {
		t.Errorf("service:\n%s", service)
	}
	if !strings.Contains(timer, "\nOnCalendar=Mon *-*-* 07:30:00\nPersistent=true\n") {
		t.Errorf("timer:\n%s", timer)
	}
	if got := execStart([]string{"/d'a/jardim"}); got != `"/usr/bin/env" "/d'a/jardim"` {
		t.Errorf("with a quote in the program's path: %s", got)
	}
}

func TestSystemdStartsAndStopsTheTimer(t *testing.T) {
	machine := newMachine(t).WithSystemd()
	systemd := Systemd{Units: t.TempDir()}
	if err := systemd.Install(mondayJob(t, "j")); err != nil {
		t.Fatal(err)
	}
	if err := systemd.Remove(); err != nil {
		t.Fatal(err)
	}
	const want = `--user daemon-reload
--user enable --now jardim.timer
--user restart jardim.timer
--user disable --now jardim.timer
--user daemon-reload
`
	if got := machine.Read(systemctlLog); got != want {
		t.Errorf("calls:\n%s", got)
	}
	machine.With("systemctl", "exit 1")
	if err := systemd.Install(mondayJob(t, "j")); err == nil || !strings.Contains(err.Error(), "the timer is not on") {
		t.Errorf("with no user manager: %v", err)
	}
}

func TestSystemdLeavesAForeignUnitAlone(t *testing.T) {
	newMachine(t).WithSystemd()
	for _, unit := range []string{serviceUnit, timerUnit} {
		systemd := Systemd{Units: t.TempDir()}
		if err := fsx.Write(systemd.path(unit), []byte("mine"), fsx.Shared); err != nil {
			t.Fatal(err)
		}
		if err := systemd.Install(mondayJob(t, "j")); err == nil {
			t.Errorf("installed over %s", unit)
		}
		err := systemd.Remove()
		if left, _ := os.ReadFile(systemd.path(unit)); err != nil || string(left) != "mine" {
			t.Errorf("%s: left %q, %v", unit, left, err)
		}
	}
}

func TestKitTimerOn(t *testing.T) {
	machine := newMachine(t)
	systemd := Systemd{Units: t.TempDir()}
	for state, want := range map[string]bool{"enabled": true, "disabled": false} {
		machine.With("systemctl", "echo "+state)
		if got := systemd.KitTimerOn(); got != want {
			t.Errorf("%s: got %v", state, got)
		}
	}
	machine.With("systemctl", "exit 1")
	err := fsx.Write(filepath.Join(systemd.Units, "timers.target.wants", kitTimer), nil, fsx.Shared)
	if err != nil || !systemd.KitTimerOn() {
		t.Errorf("its link was not seen: %v", err)
	}
}

func TestPinnedEnvironment(t *testing.T) {
	pinned := append([]string{"TZ", "XDG_DATA_HOME", "AQA_SIL"}, agent.Variables()...)
	for _, name := range append([]string{"XDG_RUNTIME_DIR", "XDG_SESSION_ID", "EDITOR"}, pinned...) {
		t.Setenv(name, "v")
		if got := slices.Contains(PinnedEnvironment(), name+"=v"); got != slices.Contains(pinned, name) {
			t.Errorf("%s: pinned %v", name, got)
		}
	}
	t.Setenv("TZ", "")
	if got := PinnedEnvironment(); slices.Contains(got, "TZ=") || !slices.IsSorted(got) {
		t.Error("an empty variable is pinned, or the list is not sorted")
	}
}

func TestIsTemporaryBuild(t *testing.T) {
	hash := strings.Repeat("a", 64)
	for program, want := range map[string]bool{
		"/tmp/go-build123/b001/exe/jardim": true,
		"/cache/aa/" + hash + "-d/jardim":  true,
		"/src/go-builder/jardim":           false,
		"/src/vitamin-d/jardim":            false,
	} {
		if got := isTemporaryBuild(program); got != want {
			t.Errorf("%s: got %v", program, got)
		}
	}
}

func TestNoCronLineReachesVixiesLimit(t *testing.T) {
	for length := 850; length < 1000; length += 5 {
		line, _ := Crontab{}.entry(mondayJob(t, strings.Repeat("x", length)))
		if len(line) >= 1000 {
			t.Fatalf("a line of %d bytes", len(line))
		}
	}
}
