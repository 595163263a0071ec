package fsx

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const lockRetry = 20 * time.Millisecond

// Lock takes an exclusive lock that the system releases if the process dies.
// It calls waiting once if another process holds it, and gives up after patience.
// With no patience it tries once.
func Lock(path string, patience time.Duration, waiting func()) (unlock func(), err error) {
	dir := filepath.Dir(path)
	if err := MakeDir(dir, Private); err != nil {
		return nil, fmt.Errorf("cannot create %s: %w", dir, Cause(err))
	}
	lock := flock.New(path)
	held, err := lock.TryLock()
	if err == nil && !held && patience > 0 {
		if waiting != nil {
			waiting()
		}
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		held, err = lock.TryLockContext(ctx, lockRetry)
	}
	switch {
	case held:
		return func() { _ = lock.Unlock() }, nil
	case err == nil, errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("another jardim process has held %s for over %s", path, patience)
	}
	return nil, fmt.Errorf("cannot lock %s: %w", path, Cause(err))
}
