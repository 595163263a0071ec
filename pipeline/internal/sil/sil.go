// Package sil files occurrences and proposed lessons through SIL Loop R's CLI.
// It never decides on them. SIL cannot deduplicate, so each occurrence carries
// a key in its evidence, and what is already there is not sent again.
package sil

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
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
	"jardim/internal/setup/config"
)

// Item is one occurrence with its lesson. The first key is written; any of them finds it again.
type Item struct {
	Keys                                    []string
	Title, Evidence, Cause, Proposal, Scope string
}

type client struct{ argv []string }

func find(home string) (client, error) {
	path := os.Getenv("AQA_SIL")
	if path != "" {
		if found, err := exec.LookPath(path); err == nil {
			path = found
		}
		if path = fsx.Abs(path); !fsx.IsFile(path) {
			return client{}, fmt.Errorf("AQA_SIL names %s, which is not a file", path)
		}
	} else if found, err := exec.LookPath("sil"); err == nil {
		path = found
	} else if path = filepath.Join(home, "projetos", "sil-loop-r", "sil.py"); !fsx.IsFile(path) {
		return client{}, fmt.Errorf("SIL was not found: AQA_SIL is unset, there is no sil on PATH, and no %s", path)
	}
	if strings.HasSuffix(path, ".py") {
		return client{[]string{"python3", path}}, nil
	}
	return client{[]string{path}}, nil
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

func (c client) call(args ...string) (answer reply, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, c.argv[0], slices.Concat(c.argv[1:], args)...)
	var stderr bytes.Buffer
	cmd.Env, cmd.Stderr, cmd.WaitDelay = append(os.Environ(), "PYTHONIOENCODING=utf-8"), &stderr, time.Second
	out, err := cmd.Output()
	if err != nil {
		var fault struct {
			Error string `json:"error"`
		}
		_ = json.Unmarshal(stderr.Bytes(), &fault) // a usage error is plain text
		return answer, fmt.Errorf("sil %s: %w: %s", args[0], err, text.Cut(text.Line(redact.Text(cmp.Or(fault.Error, stderr.String()))), 300))
	}
	if err := json.Unmarshal(out, &answer); err != nil {
		return answer, fmt.Errorf("sil %s did not answer in JSON: %w", args[0], err)
	}
	return answer, nil
}

// Send files the items that a project lacks, and returns how many that was.
func Send(dirs config.Dirs, project string, items []Item) (sent int, err error) {
	if project, err = fsx.Folder("the SIL project", project); err != nil {
		return 0, err
	}
	c, err := find(dirs.Home)
	if err != nil || len(items) == 0 {
		return 0, err
	}
	c.argv = append(c.argv, "--project", project)
	unlock, err := fsx.Lock(dirs.InData("sil.lock"), 5*time.Minute, nil)
	if err != nil {
		return 0, err
	}
	defer unlock()
	if !fsx.IsFile(filepath.Join(project, ".sil", "state.sqlite3")) {
		if _, err := c.call("init"); err != nil {
			return 0, err
		}
	}
	state, err := c.call("export")
	for i := 0; err == nil && i < len(items); i++ {
		var added bool
		if added, err = c.file(items[i], state); added {
			sent++
		}
	}
	return sent, err
}

func (c client) file(item Item, state reply) (added bool, err error) {
	tag := func(key string) string { return "[jardim:" + key + "]" }
	at := slices.IndexFunc(state.Occurrences, func(e entry) bool {
		return slices.ContainsFunc(item.Keys, func(key string) bool { return strings.Contains(e.Evidence, tag(key)) })
	})
	var id string
	if at >= 0 {
		id = state.Occurrences[at].ID
	} else {
		// --flag=value, so that text starting with a dash is no flag.
		created, err := c.call("occurrence", "--title="+item.Title, "--evidence="+item.Evidence+" "+tag(item.Keys[0]), "--cause="+item.Cause)
		if id = created.ID; err != nil || id == "" {
			return false, cmp.Or(err, errors.New("sil occurrence gave no id"))
		}
	}
	// An occurrence without a lesson is what a crash between the two calls leaves.
	if slices.ContainsFunc(state.Lessons, func(e entry) bool { return e.Occurrence == id }) {
		return false, nil
	}
	_, err = c.call("lesson", "--occurrence="+id, "--proposal="+item.Proposal, "--scope="+item.Scope)
	return err == nil, err
}
