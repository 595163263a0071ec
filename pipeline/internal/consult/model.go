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

// Model is the user's own: an agent's client, which runs with no tools, or any command
// line that reads a question and prints an answer.
type Model struct {
	Name  string
	Limit time.Duration // of one question
}

// client returns the agent that is the model, or nil for a command line.
func (m Model) client() (agent.Consultant, error) {
	named, isAgent := agent.Named(strings.TrimSpace(m.Name))
	client, hasNoTools := named.(agent.Consultant)
	switch {
	case !isAgent:
		return nil, nil
	case !hasNoTools:
		const refusal = "jardim cannot keep %s from using its tools; use %s, or a whole command line of your own"
		return nil, fmt.Errorf(refusal, named.Profile().Title, strings.Join(agent.Consultants(), " or "))
	}
	return client, nil
}

// Check refuses an agent whose tools cannot be switched off.
func (m Model) Check() error {
	_, err := m.client()
	return err
}

// Ask runs the model once.
func (m Model) Ask(ctx context.Context, question string) ([]byte, error) {
	client, err := m.client()
	if err != nil {
		return nil, err
	}
	if client == nil {
		return m.run(ctx, proc.Job{Command: m.Name, Stdin: strings.NewReader(question)})
	}
	// In an empty folder, it reads no project's instructions or settings.
	scratch, err := os.MkdirTemp("", "jardim-consulta-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	argv, err := client.Consult(scratch, func(argv ...string) ([]byte, error) {
		return m.run(ctx, proc.Job{Argv: argv, Dir: scratch})
	})
	if err != nil {
		return nil, err
	}
	return m.run(ctx, proc.Job{Argv: argv, Dir: scratch, Stdin: strings.NewReader(question)})
}

func (m Model) run(ctx context.Context, job proc.Job) ([]byte, error) {
	var answer, complaints capped
	job.Stdout, job.Stderr, job.Limit = &answer, &complaints, m.Limit
	switch err := job.Run(ctx); {
	case errors.Is(err, proc.ErrTimeout):
		return nil, fmt.Errorf("`%s` timed out after %s; --tempo gives it longer", m.Name, m.Limit)
	case ctx.Err() != nil:
		return nil, errors.New("interrupted; the answers so far are kept")
	case answer.full:
		return nil, fmt.Errorf("`%s` printed over %d MB", m.Name, mostOutput>>20)
	case err != nil:
		return nil, fmt.Errorf("`%s` failed: %w%s", m.Name, err, lastWords(answer.kept, complaints.kept))
	}
	return answer.kept, nil
}

// lastWords is the end of what a command printed, where its cause of failure usually is.
func lastWords(outputs ...[]byte) string {
	const linesShown = 3
	lines := strings.Split(strings.TrimSpace(string(bytes.Join(outputs, []byte("\n")))), "\n")
	if said := clean(strings.Join(lines[max(0, len(lines)-linesShown):], " "), problemLimit); said != "" {
		return ": " + said
	}
	return ""
}

const mostOutput = 8 << 20

// capped stops a command that prints without end.
type capped struct {
	kept []byte
	full bool
}

func (c *capped) Write(p []byte) (int, error) {
	c.full = len(c.kept)+len(p) > mostOutput
	if c.full {
		return 0, bytes.ErrTooLarge
	}
	c.kept = append(c.kept, p...)
	return len(p), nil
}
