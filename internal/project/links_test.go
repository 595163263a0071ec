package project

import (
	"os"
	"path/filepath"
	"testing"

	"jardim/internal/base/fsx"
)

func TestARepositorysLinks(t *testing.T) {
	top := fsx.Real(t.TempDir())
	in := func(name string) string { return filepath.Join(top, name) }
	for _, file := range []string{"own/a.md", "own/a.txt", "clone/docs/a.md", "clone/.env", "other/.git/HEAD"} {
		if err := fsx.Write(in(file), nil, fsx.Private); err != nil {
			t.Fatal(err)
		}
	}
	for link, target := range map[string]string{
		"clone/inside.md": "docs/a.md", "clone/secret.md": ".env", "clone/hook.md": ".git/a.md",
		"clone/text.md": "../own/a.txt", "clone/users.md": "../own/a.md", "clone/cloned.md": "../own/a.md",
		"clone/dangling.md": "../own/new.txt", "clone/out": "../own", "clone/repo": "../other", "clone/in": "docs",
		"own/link.md": "a.txt", "shortcut": "clone",
	} {
		if err := os.Symlink(target, in(link)); err != nil {
			t.Skip(err)
		}
	}
	for _, args := range [][]string{{"init"}, {"add", "cloned.md"}} {
		if _, err := Git(in("clone"), args...); err != nil {
			t.Fatal(err)
		}
	}
	for path, want := range map[string]string{
		"clone/docs/a.md": "rw", "clone/new/a.md": "rw", "clone/inside.md": "rw", "clone/in/a.md": "rw",
		"own/link.md": "rw", "shortcut/docs/a.md": "rw", "clone/users.md": "r",
		"clone/cloned.md": "", "clone/text.md": "", "clone/secret.md": "", "clone/hook.md": "",
		"clone/dangling.md": "", "clone/out": "", "clone/out/a.md": "", "clone/repo/a.md": "",
	} {
		got := ""
		if CheckRead(in(path)) == nil {
			got += "r"
		}
		if CheckWrite(in(path)) == nil {
			got += "w"
		}
		if got != want {
			t.Errorf("%s allows %q, want %q", path, got, want)
		}
	}
}
