package gate

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"jardim/internal/base/fsx"
	"jardim/internal/base/tree"
)

// baseline is a project at a moment when the agent owed nothing.
type baseline struct {
	Digest string            `json:"conteudo"`
	Tests  map[string]census `json:"testes"`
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

func takeBaseline(g Gate) *baseline {
	files := tree.Files(g.Project)
	b := &baseline{Digest: watchedDigest(g, files), Tests: map[string]census{}}
	for _, file := range files {
		if tree.IsTest(file) {
			content, _ := fsx.Read(filepath.Join(g.Project, file))
			b.Tests[file] = takeCensus(content)
		}
	}
	return b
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
func watchedDigest(g Gate, files []string) string {
	if len(g.Paths) == 0 {
		return tree.Digest(g.Project, files)
	}
	var watched []string
	for _, file := range files {
		if slices.ContainsFunc(g.Paths, func(given string) bool { return watches(given, file) }) {
			watched = append(watched, file)
		}
	}
	return tree.Digest(g.Project, watched)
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
