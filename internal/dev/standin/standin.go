// Package standin gives a test made-up crontab and systemctl programs, and puts the real ones out of its reach.
package standin

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// The files in which the programs keep their state.
const (
	Table = "crontab.txt"   // the user's crontab
	Calls = "systemctl.txt" // systemctl's arguments, a line for each call
)

const crontab = `if [ "$1" != -l ]; then exec cat > ` + Table + `; fi
[ -f ` + Table + ` ] || { echo "no crontab for user" >&2; exit 1; }
cat ` + Table

const systemctl = `echo "$*" >> ` + Calls

// Machine is a folder that is the whole of PATH.
type Machine struct {
	t   *testing.T
	dir string
}

// New returns a machine with neither program.
func New(t *testing.T) Machine {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the stand-ins are written for sh")
	}
	m := Machine{t: t, dir: t.TempDir()}
	t.Setenv("PATH", m.dir)
	return m
}

// WithCron adds a crontab that works.
func (m Machine) WithCron() Machine { return m.With("crontab", crontab) }

// WithSystemd adds a systemctl that always succeeds.
func (m Machine) WithSystemd() Machine { return m.With("systemctl", systemctl) }

// With adds a shell script, which runs in the machine's folder.
func (m Machine) With(program, script string) Machine {
	m.Write(program, "#!/bin/sh\ncd \"$PATH\" || exit\nPATH=$PATH:/usr/bin:/bin\n"+script+"\n")
	return m
}

// Write replaces one of the machine's files.
func (m Machine) Write(name, content string) {
	m.t.Helper()
	if err := os.WriteFile(filepath.Join(m.dir, name), []byte(content), 0o700); err != nil {
		m.t.Fatal(err)
	}
}

// Read returns one of the machine's files, or "".
func (m Machine) Read(name string) string {
	data, _ := os.ReadFile(filepath.Join(m.dir, name))
	return string(data)
}
