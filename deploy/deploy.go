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

var templates = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(files, "templates/*")) })

func render[T any](name string, data T) string {
	var out strings.Builder
	if err := templates().ExecuteTemplate(&out, name, data); err != nil {
		panic(err) // the templates are embedded, and every one is tested
	}
	return out.String()
}

// Remedy fills a template that the user can paste. Its texts must be single lines.
type Remedy struct {
	Template string // validator, test, brief or review
	Language string

	ID, Title, Fix, Places, Rung string
}

func (r Remedy) String() string { return render(r.Template+"."+r.Language, r) }

// Executable returns this program's lasting path. A link on PATH is preferred
// to its target, which a package manager replaces on upgrade.
func Executable() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	for part := range strings.SplitSeq(filepath.ToSlash(self), "/") {
		if strings.HasPrefix(part, "go-build") && strings.Trim(part[len("go-build"):], "0123456789") == "" || strings.HasSuffix(part, "-d") && len(part) == 66 {
			return "", errors.New("this is a temporary `go run` binary, which will not be there later; run `go install ./cmd/...` and use that jardim")
		}
	}
	if onPath, err := exec.LookPath(filepath.Base(self)); err == nil && filepath.IsAbs(onPath) && fsx.Real(onPath) == fsx.Real(self) {
		return onPath, nil
	}
	return self, nil
}
