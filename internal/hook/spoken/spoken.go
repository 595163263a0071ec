// Package spoken remembers what a session has been told. Each fact is an empty
// file, made exclusively, so parallel hooks need no lock and only one can win.
package spoken

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/setup/config"
)

const (
	folder = "lembretes" // in the data folder
	life   = 30 * 24 * time.Hour
)

// Session is the memory of one agent's context.
type Session struct{ dir string }

// Of returns the memory of the session that these names identify.
func Of(dirs config.Dirs, names ...string) Session {
	return Session{dir: dirs.InData(folder, hashed(names))}
}

// A Fact is something that can be claimed once in a session. It is stored only as a hash.
type Fact []string

func hashed(parts []string) string { return fmt.Sprintf("%016x", text.Hash(parts...)) }

func (s Session) path(fact Fact) string { return filepath.Join(s.dir, hashed(fact)) }

// Has reports whether a fact has been claimed.
func (s Session) Has(fact Fact) bool { return fsx.IsFile(s.path(fact)) }

// Claim records a fact, and reports whether this call was the first to do so.
func (s Session) Claim(fact Fact) (first bool, err error) {
	if !fsx.IsDir(s.dir) {
		s.sweep()
		if err := fsx.MakeDir(s.dir, fsx.Private); err != nil {
			return false, err
		}
	}
	file, err := os.OpenFile(s.path(fact), os.O_CREATE|os.O_EXCL|os.O_WRONLY, fsx.Private)
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	return true, file.Close()
}

// Release gives back a fact that the caller claimed and did not use.
func (s Session) Release(fact Fact) { _ = os.Remove(s.path(fact)) }

// Forget drops every fact, once the agent's context has lost them.
func (s Session) Forget() error { return os.RemoveAll(s.dir) }

// sweep forgets the sessions that have long been told nothing. What it cannot remove does no harm.
func (s Session) sweep() {
	parent := filepath.Dir(s.dir)
	sessions, _ := os.ReadDir(parent)
	for _, session := range sessions {
		if info, err := session.Info(); err == nil && time.Since(info.ModTime()) > life {
			_ = os.RemoveAll(filepath.Join(parent, session.Name()))
		}
	}
}
