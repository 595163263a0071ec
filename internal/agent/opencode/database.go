package opencode

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
)

// schema names the tables in which a version keeps its sessions. No other table may be read, because the same
// file holds the user's credentials.
type schema struct {
	sessions string
	messages string // the table that gives a session's size and last change, through an index
	order    string
	// conversation selects a message's id and data, and one of its parts or "", in order.
	conversation string
}

// schemas lists the versions, oldest first. Version 2 copies version 1's sessions and leaves the old tables in place.
var schemas = [...]schema{
	{
		sessions: "session", messages: "message", order: "time_created DESC, id DESC",
		conversation: `SELECT m.id, m.data, p.data FROM message m LEFT JOIN part p ON p.message_id = m.id
			WHERE m.session_id = ? ORDER BY m.time_created, m.id, p.id`,
	},
	{
		sessions: "session_v2", messages: "session_message", order: "seq DESC",
		conversation: `SELECT id, '{"role":' || json_quote(type) || ',"message":' || data || '}', ''
			FROM session_message WHERE session_id = ? ORDER BY seq`,
	},
}

// IsDatabaseName also accepts the names of other release channels, such as opencode-dev.db.
func (agent) IsDatabaseName(name string) bool {
	return strings.HasPrefix(name, folderName) && strings.HasSuffix(name, ".db")
}

// stored is a session with the schema that has its latest copy.
type stored struct {
	transcript.SessionInfo
	schema schema
	header []byte
}

// Sessions reads only the last message of each session, so that listing a large database is fast.
func (agent) Sessions(db transcript.Database, id string) ([]transcript.SessionInfo, error) {
	found, err := find(db, id)
	var all []transcript.SessionInfo
	for _, id := range slices.Sorted(maps.Keys(found)) {
		all = append(all, found[id].SessionInfo)
	}
	return all, err
}

func find(db transcript.Database, id string) (map[string]stored, error) {
	var tables []string
	for row, err := range db(`SELECT name FROM sqlite_master WHERE name IN ('session', 'session_v2')`) {
		if err != nil {
			return nil, err
		}
		tables = append(tables, row[0])
	}
	if tables == nil {
		return nil, errors.New("it has no table of OpenCode's sessions")
	}
	found := map[string]stored{}
	for _, s := range schemas {
		if !slices.Contains(tables, s.sessions) {
			continue
		}
		if err := s.addSessions(db, id, found); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (s schema) addSessions(db transcript.Database, id string, found map[string]stored) error {
	query := fmt.Sprintf(`SELECT id, parent_id, directory, time_created, time_updated,
		(SELECT count(*) FROM %[2]s WHERE session_id = s.id),
		(SELECT time_updated FROM %[2]s WHERE session_id = s.id ORDER BY %[3]s LIMIT 1)
		FROM %[1]s s`, s.sessions, s.messages, s.order)
	rows := db(query)
	if id != "" {
		rows = db(query+" WHERE id = ?", id)
	}
	for row, err := range rows {
		if err != nil {
			return err
		}
		number := func(column int) int64 {
			n, _ := strconv.ParseInt(row[column], 10, 64)
			return n
		}
		const header = `{"info":{"id":%s,"parentID":%s,"directory":%s,"time":{"created":%d}}}`
		session := stored{
			SessionInfo: transcript.SessionInfo{
				ID: row[0], Parent: row[1], Size: number(5),
				Modified: time.UnixMilli(max(number(4), number(6))).UnixNano(),
			},
			schema: s,
			header: fmt.Appendf(nil, header,
				jsonscan.String(row[0]), jsonscan.String(row[1]), jsonscan.String(row[2]), number(3)),
		}
		if session.Modified >= found[session.ID].Modified { // version 1 may have continued a copied session
			found[session.ID] = session
		}
	}
	return nil
}

// Records yields the session's header and then each message. Their positions serve as line numbers.
func (agent) Records(db transcript.Database, id string, yield func(transcript.Record) bool) error {
	found, err := find(db, id)
	session, exists := found[id]
	if !exists {
		return cmp.Or(err, fs.ErrNotExist)
	}
	if !yield(transcript.Record{Line: 1, JSON: session.header}) {
		return nil
	}
	return yieldMessages(db(session.schema.conversation, id), yield)
}

func yieldMessages(rows iter.Seq2[[]string, error], yield func(transcript.Record) bool) error {
	var id, info string
	var parts [][]byte
	line := 1
	flush := func() bool {
		line++
		return yield(transcript.Record{Line: line, JSON: messageRecord([]byte(info), parts)})
	}
	for row, err := range rows {
		if err != nil {
			return err
		}
		if row[0] != id {
			if id != "" && !flush() {
				return nil
			}
			id, info, parts = row[0], row[1], nil
		}
		if row[2] != "" {
			parts = append(parts, []byte(row[2]))
		}
	}
	if id != "" {
		flush()
	}
	return nil
}
