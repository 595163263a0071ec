//go:build unix

package proc

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestShell(t *testing.T) {
	dir := t.TempDir()
	var stdout, stderr strings.Builder
	err := Shell("cat; echo out; echo err >&2; : > made; exit 3", dir, time.Minute, &stdout, &stderr)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 3 {
		t.Errorf("got %v", err)
	}
	if stdout.String() != "out\n" || stderr.String() != "err\n" {
		t.Errorf("got %q and %q", &stdout, &stderr)
	}
	if _, err := os.Stat(filepath.Join(dir, "made")); err != nil {
		t.Errorf("it ran elsewhere: %v", err)
	}
}

func TestShellEndsAtTheLimit(t *testing.T) {
	err := Shell("sleep 30", t.TempDir(), 20*time.Millisecond, io.Discard, io.Discard)
	if !errors.Is(err, ErrTimeout) {
		t.Errorf("got %v", err)
	}
}

func TestDetachReportsAMissingProgram(t *testing.T) {
	if Detach(filepath.Join(t.TempDir(), "missing")) == nil {
		t.Error("no error")
	}
}
