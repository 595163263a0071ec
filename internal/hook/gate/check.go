package gate

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/proc"
	"jardim/internal/base/text"
	"jardim/internal/base/tree"
	"jardim/internal/read/redact"
	"jardim/internal/setup/config"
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

var (
	testStart = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^\s*(?:func (?:Test|Fuzz|Example)|(?:async )?def test|x?(?:it|test)(?:\.\w+)*\s*[("']|#\[(?:\w+::)?test|@Test\b|@test )`)
	})
	skipMark = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b[tb]\.Skip|mark\.(?:skip|xfail)|pytest\.skip\(|@(?:unittest\.)?skip|\.skipTest\(|\b(?:it|test|describe)\.(?:skip|todo|only|fixme)\b|\bx(?:it|test|describe)\(|#\[ignore|@Disabled|@Ignore|@tag :skip|go:build ignore`)
	})
)

func (g Gate) watched(files []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		return len(g.Paths) > 0 && !slices.ContainsFunc(g.Paths, func(watch string) bool {
			watch = strings.TrimSuffix(path.Clean(filepath.ToSlash(watch)), "/**")
			whole, _ := path.Match(watch, file)
			name, _ := path.Match(watch, path.Base(file))
			return whole || name || watch == "." || strings.HasPrefix(file, watch+"/")
		})
	})
}

func (g Gate) snapshot() *baseline {
	files := tree.Files(g.Project)
	b := &baseline{Digest: tree.Digest(g.Project, g.watched(files)), Tests: map[string]census{}}
	for _, file := range files {
		if tree.IsTest(file) {
			content, _ := fsx.Read(filepath.Join(g.Project, file))
			b.Tests[file] = census{len(testStart().FindAllIndex(content, -1)), len(skipMark().FindAllIndex(content, -1))}
		}
	}
	return b
}

// weakened names the files that lost tests or gained skips. A test that only moved is no loss.
func (b *baseline) weakened(now *baseline) (files []string) {
	total := func(all map[string]census) (sum int) {
		for _, c := range all {
			sum += max(1, c.Tests)
		}
		return sum
	}
	fewer := total(now.Tests) < total(b.Tests)
	for file, was := range b.Tests {
		if is, exists := now.Tests[file]; fewer && (!exists || is.Tests < was.Tests) || is.Skipped > was.Skipped {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return files
}

func (g Gate) baselineFile(dirs config.Dirs) string {
	return dirs.InData("portoes", fmt.Sprintf("projeto-%016x.json", text.Hash(g.Project)))
}

// startBaseline serves sessions whose start the hook did not see. Work that is
// not yet committed counts as a change.
func startBaseline(dirs config.Dirs, g Gate) error {
	b := g.snapshot()
	if status, err := tree.Git(g.Project, "status", "--porcelain", "."); err != nil || len(status) > 0 {
		b.Digest = ""
	}
	return datafile.WriteJSON(g.baselineFile(dirs), b, fsx.Private)
}

const (
	tailBytes = 64 << 10
	tailLines = 30
	tailLimit = 3000
)

// tail keeps the end of an output of any size.
type tail struct{ data []byte }

func (t *tail) Write(p []byte) (int, error) {
	if t.data = append(t.data, p...); len(t.data) > 2*tailBytes {
		t.data = slices.Clone(t.data[len(t.data)-tailBytes:])
	}
	return len(p), nil
}

func (t *tail) String() string {
	lines := strings.Split(strings.TrimSpace(redact.Text(text.StripEscapes(string(t.data)))), "\n")
	kept := strings.Join(lines[max(0, len(lines)-tailLines):], "\n")
	return strings.ToValidUTF8(kept[max(0, len(kept)-tailLimit):], "")
}

// check runs the project's check if anything changed.
func (k *Keeper) check(g Gate) (objection, notice string) {
	before := k.state.Baselines[g.Project]
	if before == nil {
		before = &baseline{}
		k.fault(datafile.ReadJSON(g.baselineFile(k.Dirs), before))
	}
	if before.Digest == tree.Digest(g.Project, g.watched(tree.Files(g.Project))) {
		return "", ""
	}
	var output tail
	switch err := proc.Shell(g.Command, g.Project, g.limit(), &output, &output); {
	case errors.Is(err, proc.ErrTimeout):
		return k.Language.T("gate.timeout", redact.Text(g.Command), g.limit(), output.String()), ""
	case err != nil:
		return k.Language.T("gate.red", redact.Text(g.Command), err, output.String()), ""
	}
	now := g.snapshot() // after the check, which may write files of its own
	if files := before.weakened(now); len(files) > 0 {
		notice = k.Language.T("gate.weakened", strings.Join(files[:min(len(files), maxListed)], ", "))
	}
	k.state.Baselines[g.Project] = now
	k.fault(datafile.WriteJSON(g.baselineFile(k.Dirs), now, fsx.Private))
	return "", notice
}
