package exchange

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/read/redact"
)

// client calls SIL's CLI for one project.
type client struct {
	program []string
	project string
}

func newClient(home, project string) (client, error) {
	path, err := locate(home)
	if strings.HasSuffix(path, ".py") {
		return client{program: []string{"python3", path}, project: project}, err
	}
	return client{program: []string{path}, project: project}, err
}

// locate looks for SIL where the kit does: AQA_SIL, then PATH, then its usual checkout.
func locate(home string) (string, error) {
	if named := os.Getenv("AQA_SIL"); named != "" {
		onPath, _ := exec.LookPath(named)
		path := fsx.Abs(cmp.Or(onPath, named))
		if !fsx.IsFile(path) {
			return "", fmt.Errorf("AQA_SIL names %s, which is not a file", path)
		}
		return path, nil
	}
	if path, err := exec.LookPath("sil"); err == nil {
		return path, nil
	}
	path := filepath.Join(home, "projetos", "sil-loop-r", "sil.py")
	if !fsx.IsFile(path) {
		return "", fmt.Errorf("SIL was not found: AQA_SIL is unset, there is no sil on PATH, and no %s", path)
	}
	return path, nil
}

type entry struct {
	ID         string `json:"id"`
	Evidence   string `json:"evidence"`
	Occurrence string `json:"occurrence"`
}

type reply struct {
	entry
	Occurrences []entry `json:"occurrences"`
	Lessons     []entry `json:"lessons"`
}

func (c client) call(verb string, flags ...string) (reply, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	argv := slices.Concat(c.program, []string{"--project", c.project, verb}, flags)
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Env = append(os.Environ(), "PYTHONIOENCODING=utf-8")
	cmd.Stderr = &stderr
	cmd.WaitDelay = time.Second

	out, err := cmd.Output()
	if err != nil {
		return reply{}, fmt.Errorf("sil %s: %w: %s", verb, err, complaint(stderr.Bytes()))
	}
	var answer reply
	if err := json.Unmarshal(out, &answer); err != nil {
		return reply{}, fmt.Errorf("sil %s did not answer in JSON: %w", verb, err)
	}
	return answer, nil
}

// complaint returns the error that SIL printed, made safe to show.
func complaint(stderr []byte) string {
	const limit = 300
	var fault struct {
		Error string `json:"error"`
	}
	_ = json.Unmarshal(stderr, &fault) // a usage error is plain text
	return text.Cut(text.Line(redact.Text(cmp.Or(fault.Error, string(stderr)))), limit)
}
