package logfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"jardim/internal/agent"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
)

// databaseAgent is an agent that keeps its sessions in a database.
type databaseAgent interface {
	agent.Agent
	transcript.DatabaseFormat
}

func databaseOwner(path string) databaseAgent {
	return findAgent(func(a databaseAgent) bool { return a.IsDatabaseName(filepath.Base(path)) })
}

// IsDatabase reports whether a path is a file that an agent keeps many sessions in.
func IsDatabase(path string) bool { return databaseOwner(path) != nil && fsx.IsFile(path) }

func list(database, id string) (sessions []transcript.SessionInfo, err error) {
	err = withDatabase(database, func(db transcript.Database) error {
		sessions, err = databaseOwner(database).Sessions(db, id)
		return err
	})
	return sessions, err
}

// Sessions lists the sessions in a database.
func Sessions(database string) (logs []*Log, err error) {
	sessions, err := list(database, "")
	for _, session := range sessions {
		logs = append(logs, sessionLog(database, session))
	}
	return logs, err
}

func sessionLog(database string, session transcript.SessionInfo) *Log {
	owner := databaseOwner(database)
	records := func(yield func(transcript.Record) bool) error {
		return withDatabase(database, func(db transcript.Database) error {
			return owner.Records(db, session.ID, yield)
		})
	}
	path := database + string(filepath.Separator) + session.ID
	return &Log{Path: path, Size: session.Size, Modified: session.Modified, owner: owner, records: records}
}

func findSession(database, id string) (*Log, error) {
	sessions, err := list(database, id)
	if len(sessions) == 0 {
		return nil, cmp.Or(err, fmt.Errorf("%s: session %s: %w", database, id, fs.ErrNotExist))
	}
	return sessionLog(database, sessions[0]), nil
}

func latestIn(database string) (*Log, error) {
	sessions, err := list(database, "")
	sessions = slices.DeleteFunc(sessions, func(s transcript.SessionInfo) bool { return s.Parent != "" })
	if len(sessions) == 0 {
		return nil, cmp.Or(err, fmt.Errorf("%s: it has no session", database))
	}
	byTime := func(a, b transcript.SessionInfo) int { return cmp.Compare(a.Modified, b.Modified) }
	return sessionLog(database, slices.MaxFunc(sessions, byTime)), nil
}

// IsGone reports whether a log of any kind has been deleted. It is false if the log is only unreadable for now.
func IsGone(path string) bool {
	_, err := os.Stat(path)
	if database := filepath.Dir(path); IsDatabase(database) {
		_, err = findSession(database, filepath.Base(path))
	}
	return errors.Is(err, fs.ErrNotExist)
}

// Subagents returns the paths of the logs that a session's subagents wrote, for a log of any kind.
func Subagents(path string) []string {
	database := filepath.Dir(path)
	if !IsDatabase(database) {
		return agent.SubagentLogs(path)
	}
	sessions, _ := list(database, "") // the caller has just read this database, so an error is unlikely
	var paths []string
	for queue := []string{filepath.Base(path)}; len(queue) > 0; queue = queue[1:] {
		for i, session := range sessions {
			if session.Parent == queue[0] {
				queue, paths = append(queue, session.ID), append(paths, sessionLog(database, session).Path)
				sessions[i].Parent = ""
			}
		}
	}
	return paths
}
