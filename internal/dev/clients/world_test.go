//go:build clients

package clients

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

const programTimeout = 3 * time.Minute // for any one program

// world is a scratch home with one project, where one client has the hook installed.
type world struct {
	t       *testing.T
	client  client
	program string // the client's

	home, project string
	env           []string // the whole environment of each program
	modelURL      string
	launcher      []string // the command prefix for starting the client, if any
	options       []string // more arguments for a session that talk plays
}

func newWorld(t *testing.T, c client) *world {
	w := &world{t: t, client: c}
	var err error
	w.program, err = c.release().program()
	w.must(err)
	w.home, err = filepath.EvalSymlinks(t.TempDir())
	w.must(err)
	w.project = filepath.Join(w.home, "projetos", "orchard")
	w.must(os.MkdirAll(w.project, 0o700))
	w.env = []string{"HOME=" + w.home, "PATH=" + w.home + ":/usr/bin:/bin", "SHELL=/bin/bash"}
	node, err := exec.LookPath("node") // not its whole folder, which may hold the user's own clients
	w.must(err)
	w.must(os.Symlink(node, filepath.Join(w.home, "node")))
	w.succeed("git", "init", "--quiet")
	w.jardim("instalar", c.name())
	return w
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) write(path, content string) {
	w.t.Helper()
	w.must(os.MkdirAll(filepath.Dir(path), 0o700))
	w.must(os.WriteFile(path, []byte(content), 0o600))
}

func (w *world) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(w.t.Context(), programTimeout)
	w.t.Cleanup(cancel)
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env, command.WaitDelay = w.project, w.env, time.Second
	return command
}

// try runs a program in the project, and returns its output and exit code.
func (w *world) try(program string, args ...string) (stdout, stderr string, code int) {
	w.t.Helper()
	command := w.command(program, args...)
	var out, errs bytes.Buffer
	command.Stdout, command.Stderr = &out, &errs
	err := command.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		w.must(err)
	}
	return out.String(), errs.String(), command.ProcessState.ExitCode()
}

func (w *world) succeed(program string, args ...string) string {
	w.t.Helper()
	stdout, stderr, code := w.try(program, args...)
	if code != 0 {
		w.t.Fatalf("%s %q exited %d:\n%s%s", filepath.Base(program), args, code, stdout, stderr)
	}
	return stdout
}

func jardimProgram() string { return filepath.Join(*playing, "jardim") }

func (w *world) jardim(args ...string) string {
	w.t.Helper()
	return w.succeed(jardimProgram(), args...)
}

func (w *world) copyFolder() string { return filepath.Join(w.home, "copy") }

// installCopy installs the hook from a copy of jardim, which the scenario can then delete.
func (w *world) installCopy(args ...string) {
	w.must(os.CopyFS(w.copyFolder(), os.DirFS(*playing)))
	w.succeed(filepath.Join(w.copyFolder(), "jardim"), append([]string{"instalar"}, args...)...)
}
