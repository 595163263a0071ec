package exchange

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jardim/internal/base/fsx"
	"jardim/internal/config"
)

const lockPatience = 5 * time.Minute

// SendToSIL files the items that a project lacks, and returns how many that was.
func SendToSIL(dirs config.Dirs, project string, items []SILItem) (sent int, err error) {
	project, err = fsx.Folder("the SIL project", project)
	if err != nil {
		return 0, err
	}
	c, err := newClient(dirs.Home, project)
	if err != nil || len(items) == 0 {
		return 0, err
	}
	unlock, err := fsx.Lock(dirs.InData("sil.lock"), lockPatience, nil)
	if err != nil {
		return 0, err
	}
	defer unlock()

	filed, err := c.state()
	if err != nil {
		return 0, err
	}
	for _, item := range items {
		added, err := c.file(item, filed)
		if err != nil {
			return sent, err
		}
		if added {
			sent++
		}
	}
	return sent, nil
}

// state returns all that the project holds, and starts SIL there if it is new.
func (c client) state() (reply, error) {
	if !fsx.IsFile(filepath.Join(c.project, ".sil", "state.sqlite3")) {
		if _, err := c.call("init"); err != nil {
			return reply{}, err
		}
	}
	return c.call("export")
}

func (c client) file(item SILItem, filed reply) (added bool, err error) {
	id, err := c.occurrence(item, filed)
	if err != nil {
		return false, err
	}
	// An occurrence without a lesson is what a crash between the two calls leaves.
	if slices.ContainsFunc(filed.Lessons, func(e entry) bool { return e.Occurrence == id }) {
		return false, nil
	}
	_, err = c.call("lesson", "--occurrence="+id, "--proposal="+item.Proposal, "--scope="+item.Scope)
	return err == nil, err
}

// occurrence returns the id of an item's occurrence, which it creates if need be.
func (c client) occurrence(item SILItem, filed reply) (string, error) {
	for _, e := range filed.Occurrences {
		if slices.ContainsFunc(item.Keys, func(key string) bool { return strings.Contains(e.Evidence, tag(key)) }) {
			return e.ID, nil
		}
	}
	// --flag=value, so that text starting with a dash is no flag.
	evidence := item.Evidence + " " + tag(item.Keys[0])
	created, err := c.call("occurrence", "--title="+item.Title, "--evidence="+evidence, "--cause="+item.Cause)
	if err == nil && created.ID == "" {
		return "", errors.New("sil occurrence gave no id")
	}
	return created.ID, err
}

func tag(key string) string { return "[jardim:" + key + "]" }
