package condition

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"jardim/internal/base/proc"
	"jardim/internal/base/text"
	"jardim/internal/read/redact"
)

const (
	keptBytes  = 64 << 10
	shownLines = 30
	shownBytes = 3000
)

// The time that the probes of one event may take together. Clients give a hook ten seconds before a call.
const (
	ProbeTime      = 5 * time.Second
	ProbeTimeAtEnd = time.Minute
)

// Run runs a command of the user's in a folder, and returns the end of its output.
func Run(command, dir string, limit time.Duration) (output string, err error) {
	var end tail
	err = proc.Shell(command, dir, limit, &end, &end)
	return end.String(), err
}

// probe holds if the rule's command fails. A command that could not start, or did not end, says nothing.
func (s site) probe() Finding {
	const cannotExecute, notFound = 126, 127
	output, err := Run(s.rule.If.Probe, s.root, time.Until(s.ProbesEnd))
	exit, exited := errors.AsType[*exec.ExitError](err)
	if err == nil || exited && exit.Exited() && exit.ExitCode() != cannotExecute && exit.ExitCode() != notFound {
		return found(err != nil, output)
	}
	return Finding{Fault: fmt.Errorf("%w %s", err, text.Line(output))}
}

// tail keeps the end of an output of any size.
type tail struct{ data []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.data = append(t.data, p...)
	if len(t.data) > 2*keptBytes {
		t.data = slices.Clone(t.data[len(t.data)-keptBytes:])
	}
	return len(p), nil
}

// String returns the last lines, without colours or secrets.
func (t *tail) String() string {
	clean := redact.Text(text.StripEscapes(string(t.data)))
	lines := strings.Split(strings.TrimSpace(clean), "\n")
	shown := strings.Join(lines[max(0, len(lines)-shownLines):], "\n")
	shown = shown[max(0, len(shown)-shownBytes):]
	return strings.ToValidUTF8(shown, "") // the cut may have split a character
}
