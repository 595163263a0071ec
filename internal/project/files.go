package project

import (
	"context"
	_ "embed"
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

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

const gitLimit = 30 * time.Second

// Git runs a read-only git command in dir. The repository's own config may name
// programs for git to run; they are switched off.
func Git(dir string, args ...string) ([]byte, error) { return gitWithInput(dir, nil, args...) }

func gitWithInput(dir string, input io.Reader, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), gitLimit)
	defer cancel()
	safe := []string{"-C", dir, "--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "log.showSignature=false"}
	git := exec.CommandContext(ctx, "git", append(safe, args...)...)
	git.Stdin = input
	return git.Output()
}

// Files returns the project's files as sorted slash paths: what git tracks or
// would add, or else all but the generated folders.
func Files(dir string) []string {
	files, ok := listedByGit(dir)
	if !ok {
		files = walk(dir)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func listedByGit(dir string) (files []string, ok bool) {
	listed, err := Git(dir, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	if err != nil || len(listed) == 0 {
		return nil, false
	}
	files = strings.Split(strings.TrimRight(string(listed), "\x00"), "\x00")
	return slices.DeleteFunc(files, func(file string) bool {
		return isCache(file) || !fsx.IsFile(filepath.Join(dir, file))
	}), true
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

// largeFile is where a digest goes by size and time: videos would take longer than the tests.
const largeFile = 4 << 20

// Digest fingerprints the files' content, so a commit, a touch or a fresh clone changes nothing.
func Digest(dir string, files []string) string {
	sum := fnv.New128a() // not SHA-256: linking crypto slows the hook, and nobody is forging this
	for _, name := range files {
		digestFile(sum, dir, name)
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// digestFile adds nothing for a file that cannot be read.
func digestFile(sum io.Writer, dir, name string) {
	file, err := fsx.Open(filepath.Join(dir, name))
	if err != nil {
		return
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return
	}
	fmt.Fprintln(sum, name, info.Size())
	if info.Size() > largeFile {
		fmt.Fprintln(sum, info.ModTime().UnixNano())
		return
	}
	_, _ = io.Copy(sum, file)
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
