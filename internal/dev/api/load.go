package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
)

const modulePath = "jardim"

// A module is one version of the code, as the type checker sees it.
type module struct {
	public  []*types.Package
	folders []string // of the module's own packages that the public ones are built from
}

// load reads the public packages of a checkout from the compiler's export data, which the build cache usually has.
func load(checkout string) (module, error) {
	built, err := build(checkout)
	if err != nil {
		return module{}, err
	}
	var m module
	exportData := map[string]string{}
	for _, pkg := range built {
		exportData[pkg.ImportPath] = pkg.Export
		if inModule(pkg.ImportPath) {
			m.folders = append(m.folders, pkg.Dir)
		}
	}
	imports := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exportData[path])
	})
	for _, name := range publicPackages {
		pkg, err := imports.Import(modulePath + "/" + name)
		if err != nil {
			return module{}, err
		}
		m.public = append(m.public, pkg)
	}
	return m, nil
}

type builtPackage struct {
	ImportPath string
	Dir        string
	Export     string
}

// build compiles the public packages and all that they import.
func build(checkout string) ([]builtPackage, error) {
	args := []string{"list", "-export", "-deps", "-json=ImportPath,Dir,Export"}
	for _, name := range publicPackages {
		args = append(args, "./"+name)
	}
	out, err := runGo(context.Background(), checkout, args...)
	if err != nil {
		return nil, err
	}
	var built []builtPackage
	decoder := json.NewDecoder(bytes.NewReader(out))
	for decoder.More() {
		var pkg builtPackage
		if err := decoder.Decode(&pkg); err != nil {
			return nil, err
		}
		built = append(built, pkg)
	}
	return built, nil
}

// runGo runs the go command offline and returns its standard output.
func runGo(ctx context.Context, dir string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOPROXY=off", "GOWORK=off")
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s%s", args[0], err, out, &stderr)
	}
	return out, nil
}

func inModule(importPath string) bool {
	return strings.HasPrefix(importPath, modulePath+"/")
}

// folderOf names one of the module's packages as the listing does.
func folderOf(pkg *types.Package) string {
	return strings.TrimPrefix(pkg.Path(), modulePath+"/")
}
