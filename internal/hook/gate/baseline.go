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

// baseline is a project at a moment when the agent owed nothing.
type baseline struct {
	Digest string `json:"conteudo"`
	// With a commit, only the test files that differed from it are listed: git has the others.
	Commit  string            `json:"commit,omitempty"`
	Tests   map[string]census `json:"testes"`
	Deleted []string          `json:"apagados,omitempty"`
}

// census counts the tests of one file.
type census struct {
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

// changedTests lists the test files that differ from a commit, or with none all of them.
func changedTests(root, commit string) (files []string, err error) {
	if commit == "" {
		files = project.Files(root)
	} else {
		files, err = project.ChangedSince(root, commit)
	}
	return slices.DeleteFunc(files, func(file string) bool { return !project.IsTest(file) }), err
}

func (b *baseline) count(root string, files []string) {
	b.Tests = map[string]census{}
	for _, file := range files {
		if content, err := fsx.Read(filepath.Join(root, file)); err == nil {
			b.Tests[file] = takeCensus(content)
		} else {
			b.Deleted = append(b.Deleted, file)
		}
	}
}

// weakenedSince compares the test files that may have changed with what they were.
func (b *baseline) weakenedSince(root string) []string {
	files, err := changedTests(root, b.Commit)
	if err != nil {
		return nil // the commit is gone, and with it what the tests were
	}
	before := baseline{Tests: map[string]census{}}
	maps.Copy(before.Tests, b.Tests)
	for _, file := range files {
		if _, listed := b.Tests[file]; listed || b.Commit == "" || slices.Contains(b.Deleted, file) {
			continue
		}
		if content, err := project.ContentAt(root, b.Commit, file); err == nil {
			before.Tests[file] = takeCensus(content)
		}
	}
	var now baseline
	now.count(root, slices.Concat(files, b.Deleted, slices.Collect(maps.Keys(b.Tests))))
	return before.weakenedIn(&now)
}

func takeCensus(content []byte) census {
	return census{
		Tests:   len(testStart().FindAllIndex(content, -1)),
		Skipped: len(skipMark().FindAllIndex(content, -1)),
	}
}

// weakenedIn names the files that lost tests or gained skips. A test that only moved is no loss.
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

// total counts a file in which no test was recognised as one test.
func (b *baseline) total() int {
	sum := 0
	for _, file := range b.Tests {
		sum += max(1, file.Tests)
	}
	return sum
}

// watchedDigest fingerprints those of a project's files whose change calls for the check.
func watchedDigest(g protection.Gate) string {
	return project.Fingerprint(g.Project, func(file string) bool {
		return len(g.Paths) == 0 || slices.ContainsFunc(g.Paths, func(given string) bool {
			return watches(given, file)
		})
	})
}

// watches reports whether a --caminho takes a file in: as its folder, or as a glob of its path or its name.
func watches(given, file string) bool {
	given = path.Clean(filepath.ToSlash(given))
	folder := strings.TrimSuffix(given, "/**")
	if folder == "." || strings.HasPrefix(file, folder+"/") {
		return true
	}
	matches := func(glob string) bool {
		return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob, path.Base(file))
	}
	return matches(given) || matches(withPlainSigns(folder))
}

// withPlainSigns takes for part of a name what only some globs give a meaning to, as in a template's {{project}}/*.py.
func withPlainSigns(glob string) string {
	glob = strings.ReplaceAll(glob, "{", `\{`)
	return strings.ReplaceAll(glob, "[!", `[\!`)
}
