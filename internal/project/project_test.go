package project

import (
	"os"
	"path/filepath"
	"testing"
)

// checkouts makes a folder with one checkout of each kind, and returns a function that gives paths inside it.
func checkouts(t *testing.T) (at func(string) string) {
	t.Helper()
	top := t.TempDir()
	at = func(path string) string {
		if path == "" {
			return ""
		}
		return filepath.Join(top, path)
	}
	for path, content := range map[string]string{
		"app/.git/HEAD": "",
		"app/lib/.git":  "gitdir: ../.git/modules/lib\n",
		"branch/.git":   "gitdir: " + at("app/.git/worktrees/branch") + "\n",
		"of-bare/.git":  "gitdir: ../site.git/worktrees/of-bare\n",
	} {
		if err := os.MkdirAll(filepath.Dir(at(path)), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(at(path), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return at
}

func TestRepository(t *testing.T) {
	at := checkouts(t)
	for _, c := range []struct{ dir, top, checkout, main string }{
		{"app/src/deep", "", "app", "app"},
		{"app/src", "app", "app", "app"},
		{"app/src/deep", "app/src", "", ""},
		{"app/lib/x", "", "app/lib", "app/lib"},
		{"branch/x", "", "branch", "app"},
		{"of-bare", "", "of-bare", "site"},
		{"loose", ".", "", ""},
		{"", "", "", ""},
	} {
		if checkout, main := Repository(at(c.dir), at(c.top)); checkout != at(c.checkout) || main != at(c.main) {
			t.Errorf("%+v: got %q, %q", c, checkout, main)
		}
	}
}

func TestRoot(t *testing.T) {
	at := checkouts(t)
	for home, want := range map[string]string{"elsewhere": "app", "app": "app/src"} {
		t.Setenv("HOME", at(home))
		if got := Root(at("app/src")); got != at(want) {
			t.Errorf("with the home in %s: got %s", home, got)
		}
	}
}

func TestWithoutWorktreeAndName(t *testing.T) {
	for dir, want := range map[string]string{
		"/p/app/.claude/worktrees/x/src": "app",
		`C:\p\app\.claude\worktrees\x`:   "app",
		"/p/app/.worktrees/x":            "app",
		"/p/app.worktrees/x":             "app",
		"/p/worktrees/x/":                "x",
		".worktrees/x":                   "x",
	} {
		if got := Name(WithoutWorktree(dir)); got != want {
			t.Errorf("%s: got %q, want %q", dir, got, want)
		}
	}
}
