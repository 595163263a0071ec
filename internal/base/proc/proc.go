// Package proc starts the few processes that jardim does: the user's own check
// commands, model and agent, and itself in the background.
package proc

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"time"
)

// ErrTimeout is a command that was ended at its time limit.
var ErrTimeout = errors.New("timed out")

// Job is a command line that the user configured, or a program with its arguments.
type Job struct {
	Command, Dir   string
	Argv           []string // in the place of Command
	Limit          time.Duration
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Run ends the command, and all that it started, at the limit or when ctx is done.
func (j Job) Run(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, j.Limit)
	defer cancel()
	cmd := shellCommand(ctx, j.Command)
	if j.Argv != nil {
		cmd = exec.CommandContext(ctx, j.Argv[0], j.Argv[1:]...)
	}
	endWithChildren(cmd)
	cmd.Dir = j.Dir
	cmd.Stdin, cmd.Stdout, cmd.Stderr = j.Stdin, j.Stdout, j.Stderr
	cmd.WaitDelay = time.Second // a server left running would hold the pipes open
	err := cmd.Run()
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return ErrTimeout
	case errors.Is(err, exec.ErrWaitDelay):
		return nil
	}
	return err
}

// Shell runs a job with no input.
func Shell(command, dir string, limit time.Duration, stdout, stderr io.Writer) error {
	return Job{Command: command, Dir: dir, Limit: limit, Stdout: stdout, Stderr: stderr}.Run(context.Background())
}

// Detach starts a program that outlives this one.
func Detach(program string, args ...string) error {
	cmd := exec.CommandContext(context.Background(), program, args...)
	cmd.SysProcAttr = detached()
	if err := cmd.Start(); err != nil {
		return err
	}
	return cmd.Process.Release()
}

// Interactive runs a program on this process's own terminal, until it ends.
func Interactive(dir string, argv ...string) error {
	cmd := exec.CommandContext(context.Background(), argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = dir, os.Stdin, os.Stdout, os.Stderr
	// Ctrl-C reaches both processes, and is meant for the program.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	return cmd.Run()
}
