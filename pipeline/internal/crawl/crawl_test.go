package crawl

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/model/record"
)

// plant makes empty files below a new folder; "a -> b" makes a symlink.
func plant(t *testing.T, names ...string) (top string) {
	t.Helper()
	top = fsx.Real(t.TempDir())
	for _, name := range names {
		name, target, isLink := strings.Cut(name, " -> ")
		path := filepath.Join(top, name)
		err := os.MkdirAll(filepath.Dir(path), 0o700)
		if isLink {
			err = errors.Join(err, os.Symlink(filepath.Join(top, target), path))
		} else {
			err = errors.Join(err, os.WriteFile(path, nil, 0o600))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return top
}

// survey takes top for the home folder, and top/root for the only root.
func survey(t *testing.T, top string, settings config.Settings) *Layout {
	in := func(name string) string { return filepath.Join(top, name) }
	t.Setenv("CLAUDE_CONFIG_DIR", in("claude"))
	t.Setenv("CODEX_HOME", in("root/codex"))
	dirs := config.Dirs{Home: top, Data: in("root/data")}
	return NewLayout(dirs, settings, Area{Roots: []string{in("root")}})
}

func TestGlobs(t *testing.T) {
	for _, c := range []struct {
		glob, path string
		want       bool
	}{
		{"arquivo-morto", "/p/a/arquivo-morto", true},
		{"morto", "/p/arquivo-morto", false},
		{"LIÇÕES*.md", "/p/a/licoes-2026.MD", true},
		{"cliente/*", "/p/cliente/a", true},
		{"cliente/*", "/p/cliente/a/b", false},
		{"velho/", "/p/velho", true},
		{"**/velho/**", "/p/a/velho", true},
		{"velho/**", "/p/velho/a.txt", false}, // it names the folder, which is then not entered
		{"a/**/z.md", "/p/a/b/c/z.md", true},
		{"/p/a", "/p/a", true},
		{"/p/a", "/q/p/a", false},
		{"{{nome}}", "/p/{{nome}}", true},
		{"", "/p", false},
	} {
		if got := newGlobs([]string{c.glob}).match(c.path); got != c.want {
			t.Errorf("%q on %s: got %v", c.glob, c.path, got)
		}
	}
}

func TestCrawl(t *testing.T) {
	read := []string{
		"claude/projects/x/s.jsonl",
		"root/a/FALHAS.md",
		"root/a/log.jsonl.zst",
		"root/a/tropecos.md",
		"root/build/FALHAS.md", // a project of that name
		"root/c/LESSONS.md -> root/c/notes.md",
		"root/linked/FALHAS.md",
	}
	passedOver := []string{
		"claude/projects/x/FALHAS.md",
		"root/.venv/.git/HEAD", "root/.venv/FALHAS.md",
		"root/a/.git/FALHAS.md",
		"root/a/build/FALHAS.md",
		"root/a/node_modules/x/FALHAS.md",
		"root/a/env/pyvenv.cfg", "root/a/env/FALHAS.md",
		"root/a/a_test.go",
		"root/a/loop -> root",
		"root/again -> root/a",
		"root/broken -> nowhere",
		"root/build/.git/HEAD",
		"root/c/notes.md",
		"root/codex/FALHAS.md", "root/data/FALHAS.md", "root/velho/FALHAS.md",
	}
	outside := []string{"outside/FALHAS.md", "root/linked -> outside"}
	top := plant(t, slices.Concat(read[:len(read)-1], passedOver, outside)...)
	layout := survey(t, top, config.Settings{Names: []string{"tropecos"}, Exclude: []string{"velho"}})
	found := layout.Crawl()

	var got, want []string
	for _, file := range found.Files {
		got = append(got, fmt.Sprint(file.Path, " ", file.Lesson))
	}
	for _, name := range read {
		name, _, _ = strings.Cut(name, " -> ")
		want = append(want, fmt.Sprint(filepath.Join(top, name), " ", strings.HasSuffix(name, ".md")))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
	if !slices.Equal(found.Tests, []string{filepath.Join(top, "root/a/a_test.go")}) || found.Warnings != nil {
		t.Errorf("tests %v, warnings %v", found.Tests, found.Warnings)
	}
}

func TestCovers(t *testing.T) {
	top := plant(t, "root/a/.git/HEAD", "shortcut -> root/a")
	layout := survey(t, top, config.Settings{Exclude: []string{"velho"}})
	const log = "claude/projects/x/s.jsonl"
	for _, c := range []struct {
		path, cwd string
		want      bool
	}{
		{"root/a/FALHAS.md", "", true},
		{"root/a/README.md", "", false},
		{"root/velho/FALHAS.md", "", false},
		{"other/FALHAS.md", "", false},
		{log, "root/a/src", true},
		{log, "root/deleted", true},
		{log, "shortcut", true},
		{log, "root/velho/x", false},
		{log, "other", false},
		{"root/a/s.jsonl", "other", true},
	} {
		src := &record.Source{Path: filepath.Join(top, c.path)}
		if c.cwd != "" {
			src.Meta = record.Meta{Agent: "any", Cwd: filepath.Join(top, c.cwd)}
		}
		if got := layout.Covers(src); got != c.want {
			t.Errorf("%s in %q: got %v", c.path, c.cwd, got)
		}
	}
}

func TestProjectsOf(t *testing.T) {
	top := plant(t, ".git/HEAD", "root/x/site/.git/HEAD", "root/y/site/.git/HEAD", "far/docs/FALHAS.md")
	files := []string{"root/velha/", "root/loja/a/b/", "root/x/site/", "root/y/site/docs/", "far/docs/"}
	var sources []*record.Source
	for _, folder := range files {
		sources = append(sources, &record.Source{Path: filepath.Join(top, folder, "FALHAS.md")})
	}
	sources = append(sources, &record.Source{Meta: record.Meta{Agent: "any", Cwd: filepath.Join(top, "root/idle")}})

	got := survey(t, top, config.Settings{Aliases: map[string]string{"velha": "loja"}}).ProjectsOf(sources)
	if want := []string{"loja", "loja", "x/site", "y/site", "far", "idle"}; !slices.Equal(got.Names, want) {
		t.Errorf("got %q", got.Names)
	}
	if len(got.Folders) != 4 || got.Folders["loja"] != filepath.Join(top, "root/loja") {
		t.Errorf("got %v", got.Folders)
	}
}

func TestMemoriesOfTheProjectsInTheRoots(t *testing.T) {
	top := plant(t, "root/a.b/x")
	layout := survey(t, top, config.Settings{})
	for _, project := range []string{"root/a.b", "far"} {
		folder := agent.Default().MemoryFolder(filepath.Join(top, "claude"), filepath.Join(top, project))
		if err := fsx.Write(filepath.Join(folder, "note.md"), nil, fsx.Private); err != nil {
			t.Fatal(err)
		}
	}
	files := layout.Crawl().Files
	if len(files) != 1 || files[0].Project != filepath.Join(top, "root/a.b") {
		t.Fatalf("got %+v", files)
	}
	if !strings.HasSuffix(files[0].Path, filepath.FromSlash("-root-a-b/memory/note.md")) {
		t.Errorf("got %s", files[0].Path)
	}
}
