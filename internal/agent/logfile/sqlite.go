package logfile

import (
	"context"
	"database/sql"
	"fmt"
	"iter"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	_ "modernc.org/sqlite" // the driver

	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
)

// pools holds the open databases, because a new connection costs more than reading a small session. Idle
// connections close after a second, which releases the file.
var pools = struct {
	sync.Mutex
	byState map[string]*sql.DB
}{byState: map[string]*sql.DB{}}

// openSQLite opens the database at an absolute path, read-only. A corrupt file fails in the first query.
func openSQLite(path string) (*sql.DB, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fsx.Cause(err)
	}
	place := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	place.RawQuery = "mode=ro&_pragma=busy_timeout(5000)"
	state := place.String()
	if !fsx.IsFile(fsx.Real(path) + "-wal") {
		place.RawQuery += "&immutable=1" // no writer has it open; this avoids creating -wal and -shm files
		state += fmt.Sprint(info.Size(), info.ModTime().UnixNano())
	}
	pools.Lock()
	defer pools.Unlock()
	if pools.byState[state] == nil {
		db, err := sql.Open("sqlite", place.String())
		if err != nil {
			return nil, err
		}
		db.SetMaxIdleConns(runtime.GOMAXPROCS(0))
		db.SetConnMaxIdleTime(time.Second)
		pools.byState[state] = db
	}
	return pools.byState[state], nil
}

// withDatabase opens a database for work, and adds its path to any error.
func withDatabase(path string, work func(transcript.Database) error) error {
	db, err := openSQLite(path)
	if err == nil {
		err = work(func(query string, args ...any) iter.Seq2[[]string, error] { return rowsOf(db, query, args) })
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// rowsOf yields the rows of a query as text, with "" for NULL. An error is the last thing yielded.
func rowsOf(db *sql.DB, query string, args []any) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		if err := eachRow(db, query, args, func(row []string) bool { return yield(row, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

func eachRow(db *sql.DB, query string, args []any, visit func([]string) bool) error {
	rows, err := db.QueryContext(context.Background(), query, args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	cells, into := make([]sql.NullString, len(columns)), make([]any, len(columns))
	for i := range cells {
		into[i] = &cells[i]
	}
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		row := make([]string, len(cells))
		for i, cell := range cells {
			row[i] = cell.String
		}
		if !visit(row) {
			return nil
		}
	}
	return rows.Err()
}
