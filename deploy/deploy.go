// Package deploy sets jardim up to run unattended. It removes only what it added, and changes nothing else.
//
// The hook_*.go files edit agents' settings so that they run the hook: start at Installer, which also writes the
// skill. The schedule*.go files schedule the weekly run with the system's scheduler (System), or with a foreground
// process (Serve).
package deploy

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"jardim/internal/base/fsx"
)

// Executable returns a path to this program that will still work later. It prefers a link on PATH to the link's target,
// which a package manager replaces on upgrade.
func Executable() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if isTemporaryBuild(self) {
		return "", errors.New("this is a temporary `go run` binary, which will not be there later; " +
			"run `go install ./cmd/...` and use that jardim")
	}
	onPath, err := exec.LookPath(filepath.Base(self))
	if err == nil && filepath.IsAbs(onPath) && fsx.Real(onPath) == fsx.Real(self) {
		return onPath, nil
	}
	return self, nil
}

// isTemporaryBuild reports whether a program is in Go's work folder, or in its build cache.
func isTemporaryBuild(program string) bool {
	const hashLength = 64
	for folder := range strings.SplitSeq(filepath.ToSlash(program), "/") {
		isWorkFolder := strings.TrimRight(folder, "0123456789") == "go-build"
		hash, isOutput := strings.CutSuffix(folder, "-d")
		if isWorkFolder || isOutput && len(hash) == hashLength {
			return true
		}
	}
	return false
}
