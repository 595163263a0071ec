//go:build unix

package pipeline

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"jardim/deploy"
	"jardim/internal/dev/synth"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
)

const (
	childHome = "JARDIM_TEST_HOME"
	childRoom = "JARDIM_TEST_ROOM" // bytes that a file may reach, as on a full disk
)

func TestMain(m *testing.M) {
	_ = os.Unsetenv(rules.MoreFiles)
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
		_, err = g.Decide(o, group.Distinct, record.Text, o.Groups[0], o.Groups[1])
	}
	if err = errors.Join(err, approval.Desk{Dirs: g.Dirs}.Switch("pkill-f", false)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

func spawn(t *testing.T, home string, more ...string) *exec.Cmd {
	t.Helper()
	process := exec.CommandContext(t.Context(), os.Args[0])
	process.Env = append(append(os.Environ(), childHome+"="+home, "HOME="+home, "GORACE=atexit_sleep_ms=0"), more...)
	must(t, process.Start())
	return process
}

func TestNothingIsLost(t *testing.T) {
	home := t.TempDir()
	g := gardenAt(home)
	put(t, filepath.Join(home, "root/a/FALHAS.md"), []byte(synth.New(1).Lessons(30, 5)))
	gone := filepath.Join(home, "root/a/gone.jsonl")
	put(t, gone, made(t, 1))
	must(t, spawn(t, home).Wait())
	must(t, os.Remove(gone))
	for seed := range uint64(4) {
		put(t, filepath.Join(home, fmt.Sprintf("root/a/%d.jsonl", seed)), made(t, 2+seed))
	}
	before := filepath.Join(t.TempDir(), "before")
	must(t, os.CopyFS(before, os.DirFS(home)))
	reportPath := filepath.Join(home, "reports", g.Today+".md")
	oldReport, _ := os.ReadFile(reportPath)
	start := time.Now()
	must(t, spawn(t, home).Wait())
	duration := time.Since(start)
	cleanReport, _ := os.ReadFile(reportPath)

	after := func(mishap string, happen func()) {
		for _, folder := range []string{"data", "config", "reports"} {
			must(t, os.RemoveAll(filepath.Join(home, folder)))
			must(t, os.CopyFS(filepath.Join(home, folder), os.DirFS(filepath.Join(before, folder))))
		}
		happen()
		left, _ := os.ReadFile(reportPath)
		decisions, err := g.Decisions()
		all, faults := rules.Load(g.Dirs)
		if !bytes.Equal(left, oldReport) && !bytes.Equal(left, cleanReport) || err != nil || len(decisions) == 0 || faults != nil || !all[0].Off {
			t.Fatalf("%s left something broken: %v %v", mishap, err, faults)
		}
		_, _, err = g.Run(scopeIn(home), Output{})
		if next, _ := os.ReadFile(reportPath); err != nil || !bytes.Equal(next, cleanReport) {
			t.Fatalf("after %s the next run differs from a clean one: %v\n%s", mishap, err, next)
		}
	}
	const moments = 12
	for i := range time.Duration(moments) {
		after("kill -9", func() {
			process := spawn(t, home)
			time.Sleep(duration * (i + 1) / moments)
			_, _ = process.Process.Kill(), process.Wait()
		})
	}
	for _, room := range []int{0, 300, 5e3, 12e3} {
		after("a full disk", func() {
			if spawn(t, home, fmt.Sprint(childRoom, "=", room)).Wait() == nil {
				t.Errorf("a run with room for %d bytes claimed success", room)
			}
		})
	}
	after("two runs at once", func() {
		first, second := spawn(t, home), spawn(t, home)
		must(t, errors.Join(first.Wait(), second.Wait()))
		if decisions, _ := g.Decisions(); len(decisions) != 3 {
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
	must(t, g.Serve(ctx, when, func(context.Context) error {
		if running.Add(1) > 1 {
			t.Error("two runs overlapped")
		}
		defer running.Add(-1)
		if runs.Add(1) == 1 {
			if g.Serve(ctx, when, nil) == nil {
				t.Error("a second service started")
			}
			time.Sleep(1200 * time.Millisecond)
			return errors.New("boom")
		}
		stop()
		return nil
	}))
	if runs.Load() != 2 {
		t.Errorf("%d runs, want 2", runs.Load())
	}
}
