// Package proc starts the few processes that jardim does: the user's own check
// commands, and itself in the background.
package proc

import (
	"context"
	"errors"
	"io"
	"os/exec"
	"time"
)

// ErrTimeout is a command that was ended at its time limit.
var ErrTimeout = errors.New("timed out")

// Shell runs a command line that the user configured, with no input. At the
// limit it ends the command and all that it started.
func Shell(command, dir string, limit time.Duration, stdout, stderr io.Writer) error {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	cmd := shellCommand(ctx, command)
	cmd.Dir = dir
	cmd.Stdout, cmd.Stderr = stdout, stderr
	cmd.WaitDelay = time.Second // a server left running would hold the pipes open
	err := cmd.Run()
	switch {
	case ctx.Err() != nil:
		return ErrTimeout
	case errors.Is(err, exec.ErrWaitDelay):
		return nil
	}
	return err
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
