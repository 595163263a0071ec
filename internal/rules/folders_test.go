package rules

import (
	"os"
	"path/filepath"
	"testing"

	"jardim/internal/model/protection"
	"jardim/internal/read/shell"
)

func twoRepositories(t *testing.T) (top, shop, blog string) {
	t.Helper()
	top = t.TempDir()
	t.Setenv("HOME", top)
	shop, blog = filepath.Join(top, "shop"), filepath.Join(top, "blog")
	for _, repository := range []string{shop, blog} {
		if err := os.MkdirAll(filepath.Join(repository, ".git"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return top, shop, blog
}

func TestARuleHoldsWhereTheCommandRuns(t *testing.T) {
	top, shop, blog := twoRepositories(t)
	if err := os.Symlink(shop, filepath.Join(top, "link")); err != nil {
		t.Skip(err)
	}
	rule := Compile(protection.Rule{Pattern: `^npm install`, Projects: []string{shop}})
	for _, c := range []struct {
		cwd, command string
		want         bool
	}{
		{shop, "npm install", true},
		{shop, "cd ../blog && npm install", false},
		{shop, "ls; cd ../blog && npm install", false},
		{shop, "npm install && cd ../blog && ls", true},
		{shop, "(cd ../blog && npm install); npm install", true},
		{shop, "npm --prefix ../blog install", false},
		{top, "cd shop && npm install", true},
		{blog, "cd ~/shop/web && npm install", true},
		{blog, "cd ../link && npm install", true},
		{blog, "npm install; cd ../shop; ls", false},
	} {
		if got := rule.Matches(NewCommand(c.command, c.cwd, nil)); got != c.want {
			t.Errorf("%q in %s: got %v", c.command, filepath.Base(c.cwd), got)
		}
	}
}

func TestAnErrorBelongsToTheLastCommand(t *testing.T) {
	_, shop, _ := twoRepositories(t)
	rule := Compile(protection.Rule{Error: "boom", Projects: []string{"shop"}})
	for command, want := range map[string]bool{"ls; cd ../blog; make": false, "git -C ../blog pull; make": true} {
		call := NewCommand(command, shop, nil)
		call.Failure = "boom"
		if got := rule.Matches(call); got != want {
			t.Errorf("%q: got %v", command, got)
		}
	}
}

func TestARuleHoldsWhereTheFileLies(t *testing.T) {
	top, shop, blog := twoRepositories(t)
	rule := Compile(protection.Rule{Tool: "Write", Pattern: `^dist/|scratch`, Projects: []string{"shop"}})
	for _, c := range []struct {
		cwd, file string
		want      bool
	}{
		{top, "shop/dist/a.js", true},
		{blog, filepath.Join(shop, "dist", "a.js"), true},
		{shop, "../blog/dist/a.js", false},
		{shop, filepath.Join(top, "scratch.js"), true},
		{blog, filepath.Join(top, "scratch.js"), false},
	} {
		if got := rule.Matches(&Call{Tool: "Write", Cwd: c.cwd, Paths: []string{c.file}}); got != c.want {
			t.Errorf("%s from %s: got %v", c.file, filepath.Base(c.cwd), got)
		}
	}

	patch := &Call{
		Tool: "apply_patch", Cwd: top, Paths: []string{"shop/a.py", "blog/a.py"},
		Files: []shell.Content{{File: "shop/a.py", Text: "now()"}, {File: "blog/a.py", Text: "utcnow()"}},
	}
	for project, want := range map[string]bool{"shop": false, "blog": true} {
		if got := Compile(
			(protection.Rule{Content: "utcnow", Projects: []string{project}}),
		).Matches(
			patch,
		); got != want {
			t.Errorf("a patch of two projects, in %s: got %v", project, got)
		}
	}
}

func TestADriveIsOneFolderInEverySpelling(t *testing.T) {
	rule := Compile(protection.Rule{Pattern: `^npm`, Projects: []string{`C:\Users\Ana\shop`}})
	if !rule.Matches(NewCommand("cd /c/users/ana/shop && npm i", `C:\Users\Ana\blog`, nil)) {
		t.Error("Git Bash's spelling is another project")
	}
}
