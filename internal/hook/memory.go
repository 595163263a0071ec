package hook

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
)

const (
	memoryFolder = "lembretes" // in the data folder
	memoryLife   = 30 * 24 * time.Hour
)

// sessionMemory records what one agent of one session has been told. Each fact is a file in dir, so hooks that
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
		fsx.RemoveOlder(filepath.Dir(s.dir), memoryLife)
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

// Keep adds a line to a fact's note.
func (s sessionMemory) Keep(fact fact, line string) error {
	return fsx.Append(s.path(fact), []byte(line+"\n"))
}

// Take returns a fact's note, and removes the fact.
func (s sessionMemory) Take(fact fact) string {
	note, err := fsx.Read(s.path(fact))
	if err == nil {
		s.Release(fact)
	}
	return strings.TrimSpace(string(note))
}

// Release undoes a Claim.
func (s sessionMemory) Release(fact fact) { _ = os.Remove(s.path(fact)) }

// Forget removes every fact. It is called when the agent's context is cleared or compacted.
func (s sessionMemory) Forget() error { return os.RemoveAll(s.dir) }
