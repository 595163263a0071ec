// Package deploy installs jardim's hooks and schedule from embedded templates,
// changing nothing else of the user's, and removes only what it put there.
package deploy

import (
	"embed"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"text/template"

	"jardim/internal/base/fsx"
)

//go:embed templates
var files embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(files, "templates/*"))
})

func render[T any](name string, data T) string {
	var out strings.Builder
	if err := templates().ExecuteTemplate(&out, name, data); err != nil {
		panic(err) // the templates are embedded, and every one is tested
	}
	return out.String()
}

// Executable returns this program's lasting path. A link on PATH is preferred
// to its target, which a package manager replaces on upgrade.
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
