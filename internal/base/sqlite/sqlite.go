// Package sqlite reads another program's database, which that program may have open. It never writes to it.
package sqlite

import (
	"context"
	"database/sql"
	"iter"
	"net/url"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the driver

	"jardim/internal/base/fsx"
)

// DB is an open database.
type DB struct{ db *sql.DB }

// Open takes an absolute path. A fault of the file's shows in the first query.
func Open(path string) (DB, error) {
	options := "mode=ro&_pragma=busy_timeout(5000)"
	if !fsx.IsFile(fsx.Real(path) + "-wal") {
		options += "&immutable=1" // nobody has it open, and a reader would otherwise leave files beside it
	}
	place := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	db, err := sql.Open("sqlite", place.String())
	return DB{db}, err
}

// Close lets go of the file.
func (d DB) Close() { _ = d.db.Close() }

// Rows yields the rows of a query as text, where NULL is "". An error is the last thing yielded.
func (d DB) Rows(query string, args ...string) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		if err := d.eachRow(query, args, func(row []string) bool { return yield(row, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

func (d DB) eachRow(query string, args []string, visit func([]string) bool) error {
	var bound []any
	for _, arg := range args {
		bound = append(bound, arg)
	}
	rows, err := d.db.QueryContext(context.Background(), query, bound...)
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
