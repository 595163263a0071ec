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
	memoryFolder = "lembretes" // in the data folder
	memoryLife   = 30 * 24 * time.Hour
)

// sessionMemory records what one agent of one session has been told. Each fact is an empty file in dir, so hooks that
// run in parallel need no lock.
type sessionMemory struct{ dir string }

// memoryOf returns the memory of the session that the names identify.
func memoryOf(dirs config.Dirs, names ...string) sessionMemory {
	return sessionMemory{dir: dirs.InData(memoryFolder, text.ID(16, names...))}
}

// fact is something that can be claimed once in a session. Only its hash is stored.
type fact []string

func (s sessionMemory) path(fact fact) string { return filepath.Join(s.dir, text.ID(16, fact...)) }

// Has reports whether a fact has been claimed.
func (s sessionMemory) Has(fact fact) bool { return fsx.IsFile(s.path(fact)) }

// Claim records a fact, and reports whether this call was the first to do so.
func (s sessionMemory) Claim(fact fact) (first bool, err error) {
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

// Release undoes a Claim.
func (s sessionMemory) Release(fact fact) { _ = os.Remove(s.path(fact)) }

// Forget removes every fact. It is called when the agent's context is cleared or compacted.
func (s sessionMemory) Forget() error { return os.RemoveAll(s.dir) }

// sweep removes the memory of the sessions with no new fact for memoryLife. Errors are ignored: leftovers are harmless.
func (s sessionMemory) sweep() {
	parent := filepath.Dir(s.dir)
	sessions, _ := os.ReadDir(parent)
	for _, session := range sessions {
		if info, err := session.Info(); err == nil && time.Since(info.ModTime()) > memoryLife {
			_ = os.RemoveAll(filepath.Join(parent, session.Name()))
		}
	}
}
