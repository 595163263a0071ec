package proof

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"slices"

	"jardim/internal/base/proc"
	"jardim/internal/base/text"
	"jardim/internal/read/redact"
)

// cannotStart are the exit codes of a shell whose command is not executable or not found, on Unix and on Windows.
var cannotStart = []int{126, 127, 9009}

// missingProgram matches what a shell, env or Python prints for a program that is not there.
var missingProgram = regexp.MustCompile(`(?m)^.*(?:: command not found|: \d+: \S+: not found$|` +
	`^env: .*No such file|^\S*python[\d.]*: No module named|is not recognized as an internal or external command).*`)

// run returns an error for a check that failed without having looked for the mistake.
func (t Trial) run(ctx context.Context, fix *Fix) (passed bool, err error) {
	var printed tail
	output := io.MultiWriter(&printed, t.Output)
	err = proc.Job{Command: fix.Command, Dir: fix.Dir, Limit: t.Limit, Stdout: output, Stderr: output}.Run(ctx)
	exit, exited := errors.AsType[*exec.ExitError](err)
	const notRed = "; that is not red"
	switch missing := missingProgram.Find(printed); {
	case err == nil:
		return true, nil
	case errors.Is(err, proc.ErrTimeout):
		return false, fmt.Errorf("the check timed out after %s"+notRed+", and --tempo gives it longer", t.Limit)
	case ctx.Err() != nil:
		return false, errors.New("interrupted")
	case missing != nil:
		return false, fmt.Errorf("the check lacks a program (%s)"+notRed, text.Cut(redact.Text(string(missing)), 200))
	case !exited || exit.ExitCode() < 0 || slices.Contains(cannotStart, exit.ExitCode()):
		return false, fmt.Errorf("the check could not run to its end (%w)"+notRed, err)
	}
	return false, nil
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const kept = 64 << 10
	*t = append(*t, p...)
	if len(*t) > 2*kept {
		*t = slices.Clone((*t)[len(*t)-kept:])
	}
	return len(p), nil
}
