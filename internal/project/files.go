package project

import (
	_ "embed"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
)

//go:embed skip.txt
var skipFile string

// Folders that a walk leaves out.
var (
	Generated = text.Section(skipFile, "generated")
	Fixtures  = text.Section(skipFile, "fixtures")
)

// Files returns the project's files as sorted slash paths: those that git tracks or would add or, outside git, all that
// are not in a generated folder.
func Files(dir string) []string {
	files, err := gitList(dir, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	if err != nil || len(files) == 0 {
		files = walk(dir)
	} else {
		files = slices.DeleteFunc(files, func(file string) bool {
			return isCache(file) || !fsx.IsFile(filepath.Join(dir, file))
		})
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func isCache(file string) bool {
	return text.ContainsAny("/"+file, "/__pycache__/", "/.pytest_cache/", "/node_modules/")
}

func walk(dir string) []string {
	var files []string
	_ = fs.WalkDir(os.DirFS(dir), ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil // what cannot be read is left out
		}
		if entry.IsDir() && Generated.Has(entry.Name()) {
			return fs.SkipDir
		}
		if entry.Type().IsRegular() {
			files = append(files, file)
		}
		return nil
	})
	return files
}

const sourceExtensions = text.List(`.go .py .js .mjs .cjs .jsx .ts .tsx .mts .rs .rb .ex .exs
	.java .kt .php .cs .swift .sh .bats .t .c .cpp`)

// IsTest reports whether a slash path looks like a test's source.
func IsTest(file string) bool {
	name := path.Base(file)
	if !sourceExtensions.Has(path.Ext(name)) {
		return false
	}
	return hasTestName(name) ||
		text.ContainsAny("/"+file, "/test/", "/tests/", "/testes/", "/__tests__/", "/spec/", "/e2e/")
}

func hasTestName(name string) bool {
	stem := strings.TrimSuffix(name, path.Ext(name))
	return text.HasAnyPrefix(name, "test_", "test-", "teste_", "test.") ||
		text.ContainsAny(name, "_test.", ".test.", ".spec.", "_spec.") ||
		strings.HasSuffix(stem, "Test") || strings.HasSuffix(stem, "Tests")
}
