//go:build unix

package proof

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jardim/internal/base/fsx"
	"jardim/internal/config"
)

// workshop is a project whose check passes once the file "mended" exists.
type workshop struct {
	*testing.T
	trial Trial
	root  string
}

func newWorkshop(t *testing.T) workshop {
	trial := Trial{Dirs: config.Dirs{Data: t.TempDir()}, Today: "2026-12-25", Limit: time.Minute, Output: io.Discard}
	w := workshop{T: t, trial: trial, root: fsx.Real(t.TempDir())}
	w.write("check.sh", "test -f mended")
	return w
}

func (w workshop) write(name, content string) {
	if err := fsx.Write(filepath.Join(w.root, name), []byte(content), 0o644); err != nil {
		w.Fatal(err)
	}
}

func (w workshop) stored() *Fix {
	if fixes, _ := Fixes(w.trial.Dirs); len(fixes) > 0 {
		return fixes[0]
	}
	return nil
}

// want runs a check, which must end with a verdict or with an error that has some words.
func (w workshop) want(command string, want Verdict, freeze ...string) {
	w.Helper()
	a := Attempt{Fix: Fix{Group: "g1", Root: w.root, Dir: w.root, Command: command}, Earlier: w.stored()}
	for _, file := range freeze {
		a.Freeze = append(a.Freeze, filepath.Join(w.root, file))
	}
	_, got, err := w.trial.Try(w.Context(), a)
	if err == nil && got != want || err != nil && !strings.Contains(err.Error(), string(want)) {
		w.Fatalf("%s: got %q, %v; want %q", command, got, err, want)
	}
}

func TestACheckMustBeRedAndThenGreen(t *testing.T) {
	w := newWorkshop(t)
	w.want("true", NeverRed)
	w.want("sh check.sh", SeenRed)
	w.want("sh check.sh", StillRed)
	w.write("check.sh", "true")
	w.write("other", "")
	w.want("sh check.sh", Weakened)
	w.write("check.sh", "test -f mended")
	w.write("mended", "")
	w.want("sh  check.sh || true", NeverRed)
	w.want("sh check.sh", SeenGreen)
	w.want("true", NeverRed)
	if fix := w.stored(); fix.State != Proven || fix.Since != "2026-12-25" {
		t.Fatalf("stored %+v", fix)
	}

	w.write("check.sh", "true")
	if got, err := w.trial.Again(t.Context(), w.stored()); got != Weakened || w.stored().State == Proven {
		t.Fatal(got, err)
	}
	w.write("check.sh", "test -f mended")
	w.want("sh check.sh", SeenGreen)
	if err := os.Remove(filepath.Join(w.root, "mended")); err != nil {
		t.Fatal(err)
	}
	if got, err := w.trial.Again(t.Context(), w.stored()); got != RedAgain || w.stored().State == Proven {
		t.Fatal(got, err)
	}
}

func TestACheckThatMendsItselfProvesNothing(t *testing.T) {
	w := newWorkshop(t)
	w.write("check.sh", "test -f mended || { touch mended; false; }")
	w.want("sh check.sh", SeenRed)
	w.write("run.log", "")
	w.want("sh check.sh", Unchanged)
}

func TestAFixMayBeOnlyAMode(t *testing.T) {
	w := newWorkshop(t)
	w.write("tool", "")
	w.want("test -x tool", SeenRed)
	if err := os.Chmod(filepath.Join(w.root, "tool"), 0o755); err != nil {
		t.Fatal(err)
	}
	w.want("test -x tool", SeenGreen)
}

func TestWhatIsNotRed(t *testing.T) {
	w := newWorkshop(t)
	w.write("masks.sh", "no-such-program-here; exit 1")
	for command, fault := range map[string]Verdict{
		"no-such-program-here": "lacks a program",
		"sh masks.sh":          "lacks a program",
		"./check.sh":           "could not run",
		"sh absent.sh":         "no such file",
		"kill -9 $$":           "could not run",
		"false ghp_a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8": "secret",
	} {
		w.want(command, fault)
	}
	w.trial.Limit = 50 * time.Millisecond
	w.want("sleep 60", "timed out")
	if w.stored() != nil {
		t.Errorf("stored %+v", w.stored())
	}
}

func TestWhichFilesAreFrozen(t *testing.T) {
	w := newWorkshop(t)
	w.write("app.sh", "")
	w.write("tests/test_a.py", "")
	w.write("b_test.go", "// @licao"+":g1\nfunc TestB(t *testing.T) {}")
	for _, c := range []struct {
		command, want string
		freeze        []string
	}{
		{command: "timeout 9 sh -e check.sh app.sh", want: "b_test.go check.sh"},
		{command: "grep -q x app.sh", want: "b_test.go"},
		{command: "false tests/test_a.py::test_x", want: "b_test.go tests/test_a.py"},
		{command: "sh check.sh", want: "app.sh tests/test_a.py", freeze: []string{"app.sh", "tests"}},
		{command: "sh check.sh", want: "app.sh tests/test_a.py"},
	} {
		verdict := SeenRed
		if earlier := w.stored(); earlier != nil && earlier.Command == c.command {
			verdict = StillRed
		}
		w.want(c.command, verdict, c.freeze...)
		if got := strings.Join(w.stored().Files(), " "); got != c.want {
			t.Errorf("%s: froze %s, want %s", c.command, got, c.want)
		}
	}
}
