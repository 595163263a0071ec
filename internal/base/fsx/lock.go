package fsx

import (
	"fmt"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Lock takes an exclusive lock that the system releases if the process dies.
// It calls waiting once if another process holds it, and gives up after patience.
func Lock(path string, patience time.Duration, waiting func()) (unlock func(), err error) {
	if err := MakeDir(filepath.Dir(path), Private); err != nil {
		return nil, fmt.Errorf("cannot create %s: %w", filepath.Dir(path), Cause(err))
	}
	lock := flock.New(path)
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		held, err := lock.TryLock()
		switch {
		case err != nil:
			return nil, fmt.Errorf("cannot lock %s: %w", path, Cause(err))
		case held:
			return func() { _ = lock.Unlock() }, nil
		case time.Now().After(deadline):
			return nil, fmt.Errorf("another jardim process has held %s for over %s", path, patience)
		case waiting != nil:
			waiting()
			waiting = nil
		}
	}
}
