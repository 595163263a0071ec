package hook

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
)

const (
	folder = "lembretes" // in the data folder
	life   = 30 * 24 * time.Hour
)

// toldLog is the memory of one agent's context.
type toldLog struct{ dir string }

// toldLogOf returns the memory of the session that these names identify.
func toldLogOf(dirs config.Dirs, names ...string) toldLog {
	return toldLog{dir: dirs.InData(folder, hashed(names))}
}

// A Fact is something that can be claimed once in a session. It is stored only as a hash.
type fact []string

func hashed(parts []string) string { return text.ID(16, parts...) }

func (s toldLog) path(fact fact) string { return filepath.Join(s.dir, hashed(fact)) }

// Has reports whether a fact has been claimed.
func (s toldLog) Has(fact fact) bool { return fsx.IsFile(s.path(fact)) }

// Claim records a fact, and reports whether this call was the first to do so.
func (s toldLog) Claim(fact fact) (first bool, err error) {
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
func (s toldLog) Release(fact fact) { _ = os.Remove(s.path(fact)) }

// Forget drops every fact, once the agent's context has lost them.
func (s toldLog) Forget() error { return os.RemoveAll(s.dir) }

// sweep forgets the sessions that have long been told nothing. What it cannot remove does no harm.
func (s toldLog) sweep() {
	parent := filepath.Dir(s.dir)
	sessions, _ := os.ReadDir(parent)
	for _, session := range sessions {
		if info, err := session.Info(); err == nil && time.Since(info.ModTime()) > life {
			_ = os.RemoveAll(filepath.Join(parent, session.Name()))
		}
	}
}
