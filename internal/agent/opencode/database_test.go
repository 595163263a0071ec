package opencode_test

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jardim/internal/agent/agenttest"
	"jardim/internal/agent/logfile"
	"jardim/internal/base/fsx"
)

// Selecting from the credential view is an error, which catches any read of it.
const version1 = `PRAGMA journal_mode = WAL;
	CREATE VIEW credential AS SELECT * FROM forbidden;
	CREATE TABLE session (id, parent_id, directory, time_created, time_updated);
	CREATE TABLE message (id, session_id, time_created, time_updated, data);
	CREATE TABLE part (id, message_id, data);
	CREATE TABLE session_message (id, session_id, type, seq, time_updated, data);
	INSERT INTO session VALUES ('ses_1', NULL, '/p', 1000, 2000), ('ses_2', 'ses_1', '/p', 1000, 3000);
	INSERT INTO message VALUES ('m1', 'ses_1', 1, 1, '{"role":"user"}'), ('m2', 'ses_1', 2, 2, '{"role":"assistant"}'),
		('m3', 'ses_2', 3, 3, '{"role":"user"}');`

// running is a database that its program holds open.
type running struct {
	*sql.DB
	t    *testing.T
	path string
}

func start(t *testing.T) running {
	t.Helper()
	folder := filepath.Join(agenttest.Write(t, map[string]string{"a 100% #odd/name": ""}), "a 100% #odd")
	path := filepath.Join(folder, "opencode.db")
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	r := running{db, t, path}
	r.run(version1)
	r.run(fmt.Sprintf(`INSERT INTO part VALUES ('p1', 'm1', '%s'), ('p2', 'm2', '%s'), ('p3', 'm3', '%s')`,
		words("oi"), exited("a", 1, "boom"), words("do pai")))
	return r
}

func (r running) run(statements string) {
	r.t.Helper()
	if _, err := r.ExecContext(r.t.Context(), statements); err != nil {
		r.t.Fatal(err)
	}
}

func (r running) wantSessions(want string) {
	r.t.Helper()
	logs, err := logfile.Sessions(r.path)
	var got []string
	for _, log := range logs {
		session := agenttest.ReadFile(r.t, log.Path)
		got = append(got, fmt.Sprint(session.ID, "<", session.Parent, agenttest.Outline(session.Steps)))
	}
	if err != nil || strings.Join(got, " ") != want {
		r.t.Errorf("got %q, %v; want %s", got, err, want)
	}
}

func TestEachSessionIsReadOnceWhileTheClientRuns(t *testing.T) {
	db := start(t)
	db.wantSessions("ses_1<[mensagem oi comando a falhou] ses_2<ses_1[]")

	db.run(`CREATE TABLE session_v2 AS SELECT * FROM session WHERE id = 'ses_1'`)
	db.run(fmt.Sprintf(`INSERT INTO session_message VALUES ('m1', 'ses_1', 'user', 1, 1, '{"text":"olá"}'),
		('m2', 'ses_1', 'synthetic', 2, 2, '{"text":"não"}'), ('m3', 'ses_1', 'assistant', 3, 3, '%s'),
		('m4', 'ses_1', 'assistant', 4, 4, '%s')`,
		second("b", `"status":"completed","content":[{"text":"boom"}],"metadata":{"exit":2}`),
		second("c", `"status":"error","error":{"type":"permission.rejected","message":"No"}`)))
	db.wantSessions("ses_1<[mensagem olá comando b falhou comando c recusado] ses_2<ses_1[]")

	db.run(`UPDATE session SET time_updated = 9000 WHERE id = 'ses_1'`) // version 1 went on with it
	db.wantSessions("ses_1<[mensagem oi comando a falhou] ses_2<ses_1[]")
}

func TestAClosedDatabaseIsLeftAsItWas(t *testing.T) {
	db := start(t)
	_ = db.Close()
	before := fsx.Entries(filepath.Dir(db.path))
	db.wantSessions("ses_1<[mensagem oi comando a falhou] ses_2<ses_1[]")
	if after := fsx.Entries(filepath.Dir(db.path)); !slices.Equal(before, after) {
		t.Errorf("it left %q", after)
	}
}

func TestASessionsPath(t *testing.T) {
	db := start(t)
	main, subagent := filepath.Join(db.path, "ses_1"), filepath.Join(db.path, "ses_2")
	if latest, err := logfile.Find(db.path); err != nil || latest.Path != main {
		t.Errorf("the latest is %+v, %v", latest, err)
	}
	if got := logfile.Subagents(main); !slices.Equal(got, []string{subagent}) {
		t.Errorf("its subagents are %q", got)
	}
	db.run(`DELETE FROM session WHERE id = 'ses_2'`)
	if logfile.IsGone(main) || !logfile.IsGone(subagent) {
		t.Error("only the deleted session is gone")
	}
	db.run(`DROP TABLE session`)
	if _, err := logfile.Sessions(db.path); err == nil || logfile.IsGone(main) {
		t.Errorf("a database that cannot be read is an error, and loses nothing: %v", err)
	}
}
