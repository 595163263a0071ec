package consult

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"jardim/internal/agent"
	"jardim/internal/base/proc"
)

// Model is a command line that reads a question and prints an answer.
type Model struct {
	Command string
	isAgent bool
}

// ModelNamed takes an agent's name for its client with no tools, and anything else for a command line.
func ModelNamed(name string) Model {
	if a, known := agent.Named(strings.TrimSpace(name)); known && a.Profile().Consult != "" {
		return Model{Command: a.Profile().Consult, isAgent: true}
	}
	return Model{Command: name}
}

// Ask runs the command once.
func (m Model) Ask(ctx context.Context, question string, limit time.Duration) ([]byte, error) {
	var answer, complaints capped
	job := proc.Job{Command: m.Command, Limit: limit}
	job.Stdin, job.Stdout, job.Stderr = strings.NewReader(question), &answer, &complaints
	if m.isAgent { // in an empty folder, it reads no project's instructions or settings
		dir, err := os.MkdirTemp("", "jardim-consulta-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
		job.Dir = dir
	}
	switch err := job.Run(ctx); {
	case errors.Is(err, proc.ErrTimeout):
		return nil, fmt.Errorf("`%s` timed out after %s; --tempo gives it longer", m.Command, limit)
	case ctx.Err() != nil:
		return nil, errors.New("interrupted; the answers so far are kept")
	case answer.full:
		return nil, fmt.Errorf("`%s` printed over %d MB", m.Command, mostOutput>>20)
	case err != nil:
		return nil, fmt.Errorf("`%s` failed: %w: %s", m.Command, err, lastLine(answer.kept, complaints.kept))
	}
	return answer.kept, nil
}

func lastLine(outputs ...[]byte) string {
	all := bytes.TrimSpace(bytes.Join(outputs, []byte("\n")))
	return clean(string(all[bytes.LastIndexByte(all, '\n')+1:]), fixLimit)
}

const mostOutput = 4 << 20

// capped stops a command that prints without end.
type capped struct {
	kept []byte
	full bool
}

func (c *capped) Write(p []byte) (int, error) {
	if c.full = len(c.kept)+len(p) > mostOutput; c.full {
		return 0, bytes.ErrTooLarge
	}
	c.kept = append(c.kept, p...)
	return len(p), nil
}
