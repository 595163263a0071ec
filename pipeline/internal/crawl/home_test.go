package crawl

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"jardim/internal/agent"
	"jardim/internal/config"
	"jardim/internal/model/record"
)

func TestHomeOfARemovedWorktree(t *testing.T) {
	top := plant(t, "root/a-copy/.git/config", "root/loja/.git/config", "root/blog/.git/config")
	in := func(name string) string { return filepath.Join(top, name) }
	for _, clone := range []string{"root/a-copy", "root/loja"} {
		const remote = "[remote \"origin\"]\n\turl = git@example.com:ana/loja.git\n"
		if err := os.WriteFile(in(clone+"/.git/config"), []byte(remote), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	layout := survey(t, top, config.Settings{})
	layout.Crawl()
	for meta, want := range map[record.Meta]string{
		{Cwd: in("gone"), Remote: "example.com/ana/loja"}:          in("root/loja"),
		{Cwd: in("root/loja-fix"), Remote: "example.com/ana/loja"}: in("root/loja"),
		{Cwd: in("root/blog"), Remote: "example.com/ana/loja"}:     in("root/blog"),
		{Cwd: in("gone"), MainCopy: in("root/blog")}:               in("root/blog"),
		{Cwd: in("gone"), Remote: "example.com/bia/loja"}:          "",
		{Cwd: in("conductor/workspaces/loja/lima")}:                in("root/loja"),
		{Cwd: in(".any/worktrees/blog/feat/lima")}:                 in("root/blog"),
		{Cwd: in(".any/worktrees/9f3a/blog")}:                      in("root/blog"),
		{Cwd: in("other/.any/worktrees/blog/src")}:                 "",
	} {
		if got := layout.HomeOf(&record.Source{Meta: meta}); got != want {
			t.Errorf("%+v: got %q, want %q", meta, got, want)
		}
	}
}

func TestCaseSplitsNoProjectOnADrive(t *testing.T) {
	layout := NewLayout(config.Dirs{}, config.Settings{}, Area{Roots: []string{"/mnt/c/Dev"}})
	var sources []*record.Source
	for _, cwd := range []string{
		"/mnt/c/dev/loja/src", `C:\DEV\Loja`, "/mnt/c/Dev/Loja", `d:\x\blog`, `D:\X\Blog`, "/srv/Site", "/srv/site",
	} {
		sources = append(sources, &record.Source{Meta: record.Meta{Agent: "any", Cwd: cwd}})
	}
	got := layout.ProjectsOf(sources).Names
	if want := []string{"Loja", "Loja", "Loja", "Blog", "Blog", "Site", "site"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if !layout.workedUnderRoot(sources[0]) || layout.workedUnderRoot(sources[3]) {
		t.Error("a root on a drive holds the wrong sessions")
	}
}

func TestWhoseATranscriptIs(t *testing.T) {
	top := plant(t, "root/loja/.git/HEAD", "root/clone/.git/HEAD")
	in := func(name string) string { return filepath.Join(top, name) }
	layout := survey(t, top, config.Settings{})
	for _, c := range []struct{ log, cwd, want string }{
		{"claude/projects/p/s.jsonl", in("root/loja"), in("root/loja")},
		{"root/archive/s.jsonl", in("root/loja"), in("root/loja")},
		{"root/clone/logs/s.jsonl", in("root/loja"), in("root/clone")},
		{"claude/projects/p/s.jsonl", "/Users/bia/.any/worktrees/site/lima/src", "/Users/bia/.any/worktrees/site"},
	} {
		src := &record.Source{Path: in(c.log), Meta: record.Meta{Agent: "any", Cwd: c.cwd}}
		if got := layout.ProjectOf(src); got != c.want {
			t.Errorf("%s, which names %s, is of %s", c.log, c.cwd, got)
		}
	}
}

func TestACrawlFollowsNoLinkOutOfARepository(t *testing.T) {
	top := plant(t, "root/clone/.git/HEAD", "private/notes.txt", "private/FALHAS.md",
		"root/clone/LESSONS.md -> private/notes.txt", "root/clone/docs -> private", "root/clone/out -> private")
	if found := survey(t, top, config.Settings{}).Crawl(); len(found.Files) > 0 || len(found.Warnings) != 2 {
		t.Errorf("got %+v", found)
	}
}

func TestFoldersThatAnAgentsSettingsMove(t *testing.T) {
	for _, name := range append(agent.Variables(), "XDG_DATA_HOME") {
		t.Setenv(name, "")
	}
	top := plant(t, "root/a", "notes/uv.md", "logs/s.jsonl", "claude/settings.json", ".pi/agent/settings.json",
		".local/share/opencode/opencode-beta.db")
	t.Setenv("HOME", top)
	for file, content := range map[string]string{
		"claude/settings.json":    `{"autoMemoryDirectory": "~/notes"}`,
		".pi/agent/settings.json": `{"sessionDir": "~/logs"}`,
	} {
		if err := os.WriteFile(filepath.Join(top, file), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	layout := survey(t, top, config.Settings{})
	files := layout.Crawl().Files
	if len(files) != 2 ||
		!layout.Covers(&record.Source{Path: files[1].Path, Meta: record.Meta{Cwd: files[1].Project}}) {
		t.Errorf("got %+v", files)
	}
	if !slices.Contains(layout.Places(), filepath.Join(top, ".local/share/opencode/opencode-beta.db")) {
		t.Errorf("the places are %q", layout.Places())
	}
}
