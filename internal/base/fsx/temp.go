package fsx

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

const tempMark = ".jardim-tmp-"

// SweepTemp removes what killed writers left in dir. The caller must be the only writer there.
func SweepTemp(dir string) { sweep(dir, 0) }

var swept sync.Map // folders

// SweepOldTemp removes the temporary files that are too old to have a writer. A process looks in a folder once.
func SweepOldTemp(dir string) {
	if _, done := swept.LoadOrStore(dir, true); !done {
		sweep(dir, time.Hour)
	}
}

func sweep(dir string, age time.Duration) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), tempMark) {
			continue
		}
		if info, err := entry.Info(); err == nil && (age == 0 || time.Since(info.ModTime()) > age) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// RemoveOlder removes the files and folders in dir that have not changed for some time. Errors are ignored, since
// leftovers are harmless.
func RemoveOlder(dir string, age time.Duration) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > age {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}
