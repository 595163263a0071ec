package deploy

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// The files in which the fake programs keep their state.
const (
	crontabFile  = "crontab.txt"   // the user's crontab
	systemctlLog = "systemctl.txt" // systemctl's arguments, a line for each call
)

const crontabScript = `if [ "$1" != -l ]; then exec cat > ` + crontabFile + `; fi
[ -f ` + crontabFile + ` ] || { echo "no crontab for user" >&2; exit 1; }
cat ` + crontabFile

const systemctlScript = `echo "$*" >> ` + systemctlLog

// machine is a folder of fake programs, and the only folder on PATH.
type machine struct {
	t   *testing.T
	dir string
}

// newMachine returns a machine with neither crontab nor systemctl.
func newMachine(t *testing.T) machine {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the stand-ins are written for sh")
	}
	m := machine{t: t, dir: t.TempDir()}
	t.Setenv("PATH", m.dir)
	return m
}

// WithCron adds a crontab that works.
func (m machine) WithCron() machine { return m.With("crontab", crontabScript) }

// WithSystemd adds a systemctl that always succeeds.
func (m machine) WithSystemd() machine { return m.With("systemctl", systemctlScript) }

// With adds a shell script, which runs in the machine's folder.
func (m machine) With(program, script string) machine {
	m.Write(program, "#!/bin/sh\ncd \"$PATH\" || exit\nPATH=$PATH:/usr/bin:/bin\n"+script+"\n")
	return m
}

// Write replaces one of the machine's files.
func (m machine) Write(name, content string) {
	m.t.Helper()
	if err := os.WriteFile(filepath.Join(m.dir, name), []byte(content), 0o700); err != nil {
		m.t.Fatal(err)
	}
}

// Read returns one of the machine's files, or "".
func (m machine) Read(name string) string {
	data, _ := os.ReadFile(filepath.Join(m.dir, name))
	return string(data)
}
