//go:build unix

package pipeline

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"jardim/deploy"
	"jardim/internal/agent"
	"jardim/internal/dev/synth"
	"jardim/internal/model/group"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
	"jardim/internal/store/decisions"
)

const (
	childHome = "JARDIM_TEST_HOME"
	childRoom = "JARDIM_TEST_ROOM" // bytes that a file may reach, as on a full disk
)

func TestMain(m *testing.M) {
	for _, variable := range append(agent.Variables(), rules.MoreFiles, "XDG_DATA_HOME", "XDG_CONFIG_HOME") {
		_ = os.Unsetenv(variable)
	}
	if home := os.Getenv(childHome); home != "" {
		os.Exit(child(home))
	}
	os.Exit(m.Run())
}

func scopeIn(home string) Scope { return Scope{Roots: []string{filepath.Join(home, "root")}} }

// child is a whole process that writes all that jardim ever writes.
func child(home string) int {
	if room, err := strconv.ParseUint(os.Getenv(childRoom), 10, 31); err == nil {
		_ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: room})
	}
	g := gardenAt(home)
	o, _, err := g.Run(scopeIn(home), Output{})
	if err == nil {
		_, err = decisionsOf(g).Add(decisions.About(o, group.Distinct, o.Groups[0], o.Groups[1]))
	}
	err = errors.Join(err, approval.Proposals{Dirs: g.Dirs}.Switch("pkill-f", false))
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

func spawn(t *testing.T, home string, more ...string) *exec.Cmd {
	t.Helper()
	process := exec.CommandContext(t.Context(), os.Args[0])
	own := []string{childHome + "=" + home, "HOME=" + home, "GORACE=atexit_sleep_ms=0"}
	process.Env = slices.Concat(os.Environ(), own, more)
	must(t, process.Start())
	return process
}

// drill is a home that has had one run, and has new files for the next.
type drill struct {
	*Garden
	home, backup           string
	oldReport, cleanReport []byte
	duration               time.Duration // of the next run, undisturbed
}

func newDrill(t *testing.T) *drill {
	t.Helper()
	home := t.TempDir()
	d := &drill{Garden: gardenAt(home), home: home, backup: filepath.Join(t.TempDir(), "before")}
	put(t, filepath.Join(home, "root/a/FALHAS.md"), []byte(synth.New(1).Lessons(30, 5)))
	gone := filepath.Join(home, "root/a/gone.jsonl")
	put(t, gone, made(t, 1))
	must(t, spawn(t, home).Wait())
	must(t, os.Remove(gone))
	for seed := range uint64(4) {
		put(t, filepath.Join(home, fmt.Sprintf("root/a/%d.jsonl", seed)), made(t, 2+seed))
	}
	must(t, os.CopyFS(d.backup, os.DirFS(home)))
	d.oldReport = d.report()

	start := time.Now()
	must(t, spawn(t, home).Wait())
	d.duration = time.Since(start)
	d.cleanReport = d.report()
	return d
}

func (d *drill) report() []byte {
	report, _ := os.ReadFile(filepath.Join(d.home, "reports", d.Today+".md"))
	return report
}

// survives checks that a mishap leaves every file whole, and that the next run is a clean one.
func (d *drill) survives(t *testing.T, mishap string, happen func()) {
	t.Helper()
	for _, folder := range []string{"data", "config", "reports"} {
		must(t, os.RemoveAll(filepath.Join(d.home, folder)))
		must(t, os.CopyFS(filepath.Join(d.home, folder), os.DirFS(filepath.Join(d.backup, folder))))
	}
	happen()
	reportIsWhole := bytes.Equal(d.report(), d.oldReport) || bytes.Equal(d.report(), d.cleanReport)
	decisions, err := decisionsOf(d.Garden).All()
	all, faults := rules.Load(d.Dirs)
	if !reportIsWhole || err != nil || len(decisions) == 0 || faults != nil || !all[0].Off {
		t.Fatalf("%s left something broken: %v %v", mishap, err, faults)
	}
	_, _, err = d.Run(scopeIn(d.home), Output{})
	if err != nil || !bytes.Equal(d.report(), d.cleanReport) {
		t.Fatalf("after %s the next run differs from a clean one: %v\n%s", mishap, err, d.report())
	}
}

func TestNothingIsLost(t *testing.T) {
	d := newDrill(t)
	home := d.home
	const moments = 12
	for i := range time.Duration(moments) {
		d.survives(t, "kill -9", func() {
			process := spawn(t, home)
			time.Sleep(d.duration * (i + 1) / moments)
			_, _ = process.Process.Kill(), process.Wait()
		})
	}
	for _, room := range []int{0, 300, 5e3, 12e3} {
		d.survives(t, "a full disk", func() {
			if spawn(t, home, fmt.Sprint(childRoom, "=", room)).Wait() == nil {
				t.Errorf("a run with room for %d bytes claimed success", room)
			}
		})
	}
	d.survives(t, "two runs at once", func() {
		first, second := spawn(t, home), spawn(t, home)
		must(t, errors.Join(first.Wait(), second.Wait()))
		if decisions, _ := decisionsOf(d.Garden).All(); len(decisions) != 3 {
			t.Errorf("%d decisions, want 3", len(decisions))
		}
	})
}

func TestServiceSurvivesFailuresAndNeverOverlaps(t *testing.T) {
	g := gardenAt(t.TempDir())
	when, err := deploy.ParseWhen("@every 1s")
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	var running, runs atomic.Int32
	must(t, deploy.Serve(ctx, g.Dirs, when, func(context.Context) error {
		if running.Add(1) > 1 {
			t.Error("two runs overlapped")
		}
		defer running.Add(-1)
		if runs.Add(1) == 1 {
			if deploy.Serve(ctx, g.Dirs, when, nil, io.Discard) == nil {
				t.Error("a second service started")
			}
			time.Sleep(1200 * time.Millisecond)
			return errors.New("boom")
		}
		stop()
		return nil
	}, io.Discard))
	if runs.Load() != 2 {
		t.Errorf("%d runs, want 2", runs.Load())
	}
}
