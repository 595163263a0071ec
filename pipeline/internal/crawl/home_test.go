package crawl

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"jardim/internal/model/source"
	"jardim/internal/setup/config"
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
	terrain := survey(top, config.Settings{})
	terrain.Crawl()
	for meta, want := range map[source.Meta]string{
		{Cwd: in("gone"), Remote: "example.com/ana/loja"}:          in("root/loja"),
		{Cwd: in("root/loja-fix"), Remote: "example.com/ana/loja"}: in("root/loja"),
		{Cwd: in("root/blog"), Remote: "example.com/ana/loja"}:     in("root/blog"),
		{Cwd: in("gone"), MainCopy: in("root/blog")}:               in("root/blog"),
		{Cwd: in("gone"), Remote: "example.com/bia/loja"}:          "",
	} {
		if got := terrain.HomeOf(&source.Source{Meta: meta}); got != want {
			t.Errorf("%+v: got %q, want %q", meta, got, want)
		}
	}
}

func TestCaseSplitsNoProjectOnADrive(t *testing.T) {
	terrain := Survey(config.Dirs{}, config.Settings{}, Area{Roots: []string{"/mnt/c/Dev"}})
	var sources []*source.Source
	for _, cwd := range []string{
		"/mnt/c/dev/loja/src", `C:\DEV\Loja`, "/mnt/c/Dev/Loja", `d:\x\blog`, `D:\X\Blog`, "/srv/Site", "/srv/site",
	} {
		sources = append(sources, &source.Source{Meta: source.Meta{Agent: "any", Cwd: cwd}})
	}
	got := terrain.ProjectsOf(sources).Names
	if want := []string{"Loja", "Loja", "Loja", "Blog", "Blog", "Site", "site"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if !terrain.workedUnderRoot(sources[0]) || terrain.workedUnderRoot(sources[3]) {
		t.Error("a root on a drive holds the wrong sessions")
	}
}
