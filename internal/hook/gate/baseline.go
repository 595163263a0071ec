package gate

import (
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"jardim/internal/base/fsx"
	"jardim/internal/model/protection"
	"jardim/internal/project"
)

// baseline is a project's state when a session started or its check last passed. Later changes are measured from it.
type baseline struct {
	Digest string `json:"conteudo"`
	// If Commit is set, Tests lists only the files that differed from that commit. The others are read from git.
	Commit  string               `json:"commit,omitempty"`
	Tests   map[string]testCount `json:"testes"`
	Deleted []string             `json:"apagados,omitempty"`
}

// testCount counts the tests in one file.
type testCount struct {
	Tests   int `json:"testes"`
	Skipped int `json:"pulados"`
}

const (
	testStartPattern = `(?m)^\s*(?:` +
		`func (?:Test|Fuzz|Example)` + // Go
		`|(?:async )?def test` + // Python
		`|x?(?:it|test)(?:\.\w+)*\s*[("']` + // JavaScript, Ruby, Elixir
		`|#\[(?:\w+::)?test` + // Rust
		`|@Test\b|@test )` // JUnit, bats
	skipMarkPattern = `\b[tb]\.Skip|go:build ignore` + // Go
		`|mark\.(?:skip|xfail)|pytest\.skip\(|@(?:unittest\.)?skip|\.skipTest\(` + // Python
		`|\b(?:it|test|describe)\.(?:skip|todo|only|fixme)\b|\bx(?:it|test|describe)\(` + // JavaScript
		`|#\[ignore|@Disabled|@Ignore|@tag :skip` // Rust, JUnit, Elixir
)

var (
	testStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(testStartPattern) })
	skipMark  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(skipMarkPattern) })
)

func takeBaseline(g protection.Gate) *baseline {
	b := &baseline{Digest: watchedDigest(g), Commit: project.Head(g.Project)}
	files, err := changedTests(g.Project, b.Commit)
	if err != nil {
		b.Commit = ""
		files, _ = changedTests(g.Project, "")
	}
	b.count(g.Project, files)
	return b
}

// changedTests lists the test files that differ from a commit, or all test files if commit is "".
func changedTests(root, commit string) (files []string, err error) {
	if commit == "" {
		files = project.Files(root)
	} else {
		files, err = project.ChangedSince(root, commit)
	}
	return slices.DeleteFunc(files, func(file string) bool { return !project.IsTest(file) }), err
}

func (b *baseline) count(root string, files []string) {
	b.Tests = map[string]testCount{}
	for _, file := range files {
		if content, err := fsx.Read(filepath.Join(root, file)); err == nil {
			b.Tests[file] = countTests(content)
		} else {
			b.Deleted = append(b.Deleted, file)
		}
	}
}

// weakenedSince returns the test files that have lost tests or gained skips since the baseline.
func (b *baseline) weakenedSince(root string) []string {
	files, err := changedTests(root, b.Commit)
	if err != nil {
		return nil // the commit no longer exists, so there is nothing to compare with
	}
	before := baseline{Tests: map[string]testCount{}}
	maps.Copy(before.Tests, b.Tests)
	for _, file := range files {
		if _, listed := b.Tests[file]; listed || b.Commit == "" || slices.Contains(b.Deleted, file) {
			continue
		}
		if content, err := project.ContentAt(root, b.Commit, file); err == nil {
			before.Tests[file] = countTests(content)
		}
	}
	var now baseline
	now.count(root, slices.Concat(files, b.Deleted, slices.Collect(maps.Keys(b.Tests))))
	return before.weakenedIn(&now)
}

func countTests(content []byte) testCount {
	return testCount{
		Tests:   len(testStart().FindAllIndex(content, -1)),
		Skipped: len(skipMark().FindAllIndex(content, -1)),
	}
}

// weakenedIn returns the files that have fewer tests or more skips in now. A test moved to another file is not a loss.
func (b *baseline) weakenedIn(now *baseline) []string {
	fewerOverall := now.total() < b.total()
	var files []string
	for file, was := range b.Tests {
		is, exists := now.Tests[file]
		shrank := !exists || is.Tests < was.Tests
		lostTests := shrank && fewerOverall
		if lostTests || is.Skipped > was.Skipped {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return files
}

// total returns the number of tests. A file in which no test was recognised counts as one.
func (b *baseline) total() int {
	sum := 0
	for _, file := range b.Tests {
		sum += max(1, file.Tests)
	}
	return sum
}

// watchedDigest fingerprints the files that a gate watches.
func watchedDigest(g protection.Gate) string {
	return project.Fingerprint(g.Project, func(file string) bool {
		return len(g.Paths) == 0 || slices.ContainsFunc(g.Paths, func(given string) bool {
			return watches(given, file)
		})
	})
}

// watches reports whether a --caminho value covers a file: as a folder above it, or as a glob of its path or name.
func watches(given, file string) bool {
	given = path.Clean(filepath.ToSlash(given))
	folder := strings.TrimSuffix(given, "/**")
	if folder == "." || strings.HasPrefix(file, folder+"/") {
		return true
	}
	matches := func(glob string) bool {
		return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob, path.Base(file))
	}
	return matches(given) || matches(escapeBraces(folder))
}

// escapeBraces makes "{" and "[!" literal in a glob, since they can be part of a name, as in {{project}}/*.py.
func escapeBraces(glob string) string {
	glob = strings.ReplaceAll(glob, "{", `\{`)
	return strings.ReplaceAll(glob, "[!", `[\!`)
}
