package condition

import (
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/rules"
)

type conditions = protection.Conditions

// repository is on main, with src/a.go changed, src/new.go untracked, and a worktree on another branch.
func repository(t *testing.T) string {
	t.Helper()
	t.Setenv("HOME", t.TempDir())
	root, _ := filepath.EvalSymlinks(t.TempDir())
	setup := exec.CommandContext(t.Context(), "sh", "-ec", `git init -qb main; mkdir src docs
		printf 'dist/\n.wt\n' >.gitignore; touch src/a.go docs/b.md CHANGELOG.md; git add .
		git -c user.name=a -c user.email=a@example.com commit -qm a; git worktree add -qb side .wt/side
		echo a >src/a.go; touch src/new.go`)
	setup.Dir = root
	if out, err := setup.CombinedOutput(); err != nil {
		t.Fatal(err, string(out))
	}
	return root
}

func judge(rule protection.Rule, command, cwd string, past ...record.Step) Result {
	slices.Reverse(past)
	s := Situation{Past: []iter.Seq[record.Step]{slices.Values(past)}, ProbesEnd: time.Now().Add(time.Minute)}
	return s.Judge(rules.Hit{Compiled: rules.Compile(rule)}, rules.NewCommand(command, cwd, nil))
}

func TestConditions(t *testing.T) {
	root := repository(t)
	for _, c := range []struct {
		pattern      string
		conditions   conditions
		acts, passes []string
	}{{
		`git commit`, conditions{Branch: "^main$"},
		[]string{"git commit", "cd src && git commit", "git commit && git switch -c a",
			"git checkout src && git commit",
			"git -C .wt/side checkout -b a && git commit", "cd .wt/side; git commit; cd ../..; git commit",
			"cd .wt/side && git checkout main && git commit"},
		[]string{"git checkout -qb a && git commit", "git switch a; bash -c 'git commit'", "git -C .wt/side commit",
			"git branch -M a && git commit", `git checkout "$A" && git commit`, "cd new && git commit",
			"cd / && git commit"},
	}, {
		`^make`, conditions{Exists: []string{"none", "**/*.md"}},
		[]string{"make", "cd src; make", "rm CHANGELOG.md; make", "rm -r docs *.md; touch none; make"},
		[]string{"rm -r docs .wt CHANGELOG.md && make"},
	}, {
		`^make`, conditions{Missing: []string{".env"}},
		[]string{"make", "make; touch .env", "touch other && make"},
		[]string{"cp a .env && make", "./setup && make", "echo > .env; make"},
	}, {
		`git commit`, conditions{Changed: []string{"src/**"}, Unchanged: []string{"CHANGELOG.md"}},
		[]string{"git commit -am a", "git add -A && git commit -m a", "cd src && git add new.go && git commit",
			"git commit -m a src/a.go", "echo a >> CHANGELOG.md && git add src && git commit"},
		[]string{"git commit -m a", "git commit -m src", "git commit -mall", "git add docs && git commit",
			"echo a >> CHANGELOG.md && git commit -am a", "git stash && git commit -a", "git -C .wt/side commit -a",
			"git commit -a --amend"},
	}, {
		`git push`, conditions{Changed: []string{"src/a.go"}},
		[]string{"git push"}, []string{"git commit -am a && git push"},
	}, {
		`git push`, conditions{NotPassed: `make lint`},
		[]string{"git push", "make lint; git push", "make lint || true && git push", "make lint | tail && git push",
			"git push && make lint", "echo make lint && git push", "make lint & git push",
			"make lint; sh -c 'git push'",
			"make lint && sed -i s/a/b/ src/a.go && git push", "(cd .wt/side && make lint) && git push"},
		[]string{"make lint && git push", "make lint && git commit -m \"$(date)\" && git push",
			"set -e\nmake lint\ngit push",
			"make lint || exit 1; git push", "if make lint; then git push; fi", "make lint && sh -c 'git push'",
			"set -o pipefail; make lint | tail && git push", "make lint >/tmp/log && git push"},
	}, {
		`^make`, conditions{Probe: "test ! -f CHANGELOG.md"},
		[]string{"cd src && make"}, []string{"cd / && make"},
	}, {
		`^git add `, conditions{Disk: protection.IgnoredPath},
		[]string{"git add src dist/a.js", "git -C src add ../dist/a.js"},
		[]string{"git add -f dist/a.js", "git add . src", "git add dist/a.js || true",
			"echo '!dist' >> .gitignore && git add dist/a.js"},
	}} {
		for _, command := range slices.Concat(c.acts, c.passes) {
			result := judge(protection.Rule{Pattern: c.pattern, If: c.conditions}, command, root)
			if result.Acts != slices.Contains(c.acts, command) {
				t.Errorf("%v on %q: %+v", c.conditions, command, result.Findings)
			}
		}
	}
}

func TestPassesSinceTheLastEdit(t *testing.T) {
	root := repository(t)
	ran := func(command string, outcome record.Outcome) record.Step {
		return record.Step{Kind: record.ShellCall, Text: command, Cwd: root, Outcome: outcome}
	}
	edit := func(file string, outcome record.Outcome) record.Step {
		return record.Step{Kind: record.EditCall, Text: file, Cwd: root, Outcome: outcome}
	}
	lint := ran("make lint 2>&1 | tail", record.Worked)
	for name, c := range map[string]struct {
		past []record.Step
		acts bool
	}{
		"passed":            {[]record.Step{edit("a", record.Worked), lint, ran("git commit", record.Worked)}, false},
		"edited since":      {[]record.Step{lint, edit("a", record.Worked)}, true},
		"by a command":      {[]record.Step{lint, ran("echo a > a", record.Worked)}, true},
		"the edit failed":   {[]record.Step{lint, edit("a", record.Failed)}, false},
		"an edit elsewhere": {[]record.Step{lint, edit("/tmp/a", record.Worked)}, false},
		"hidden failure":    {[]record.Step{ran("make lint | tail", record.Masked)}, true},
		"a fallback":        {[]record.Step{ran("make lint || true", record.Worked)}, true},
		"it was denied":     {[]record.Step{ran("make lint", record.Denied)}, true},
		"another checkout":  {[]record.Step{ran("cd .wt/side && make lint", record.Worked)}, true},
	} {
		rule := protection.Rule{Pattern: "git push", If: conditions{NotPassed: "make lint"}}
		if got := judge(rule, "git push", root, c.past...).Acts; got != c.acts {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestProbe(t *testing.T) {
	dir := t.TempDir()
	with := func(probe string) protection.Rule { return protection.Rule{Pattern: "a", If: conditions{Probe: probe}} }
	if result := judge(with("echo down; exit 3"), "a", dir); !result.Acts || result.Detail != "down" {
		t.Errorf("a failing probe: %+v", result)
	}
	if result := judge(with("no-such-program"), "a", dir); result.Acts || result.Findings[0].Fault == nil {
		t.Errorf("a missing probe: %+v", result)
	}
	late := Situation{ProbesEnd: time.Now().Add(50 * time.Millisecond)}
	if result := late.JudgeAtEnd(rules.Compile(with("sleep 60")), dir); result.Acts || result.Findings[0].Fault == nil {
		t.Errorf("a slow probe: %+v", result)
	}
}

func TestUnmatchedGlob(t *testing.T) {
	root := repository(t)
	rule := protection.Rule{Pattern: `^ls`, If: conditions{Disk: protection.UnmatchedGlob}}
	t.Setenv("SHELL", "/bin/zsh")
	for command, want := range map[string]bool{
		"ls *.go": true, "ls --include=*.md": true, "cd src; ls *.md": true, "ls a[1]": true,
		"ls *.md": false, "ls '*.go'": false, "cd src; ls *.go": false, "make && ls *.o": false,
		"bash -c 'ls *.go'": false, "cd $A; ls *.go": false, "ls $A/*.go": false,
	} {
		if got := judge(rule, command, root).Acts; got != want {
			t.Errorf("%s: got %v", command, got)
		}
	}
	t.Setenv("SHELL", "/bin/bash")
	if judge(rule, "ls *.go", root).Acts {
		t.Error("it acts in bash")
	}
}

func TestPathFromRoot(t *testing.T) {
	root := repository(t)
	rule := protection.Rule{
		Pattern: `^(cd|cat|grep|git) `, Action: protection.Rewrite, If: conditions{Disk: protection.PathFromRoot},
	}
	const held, passes = "held", "passes"
	for command, want := range map[string]string{
		"git add src/a.go && git commit": "cd ROOT && git add src/a.go && git commit",
		"cd src && make":                 "cd ROOT && cd src && make",
		"pwd; cat docs/*.md | wc":        "pwd; cd ROOT && cat docs/*.md | wc",
		"cat a.go docs/b.md":             held,
		"cat docs/b.md && cat new.go":    held,
		"pwd | cat docs/b.md":            held,
		"cat a.go":                       passes,
		"cat none/a":                     passes,
		"grep CHANGELOG.md a.go":         passes,
		"mkdir docs && cd docs":          passes,
		"cd docs 2>/dev/null":            passes,
		"cat docs/b.md || true":          passes,
		"cd .. && cat docs/b.md":         passes,
	} {
		result := judge(rule, command, root+"/src")
		got := strings.ReplaceAll(result.Mended, root, "ROOT")
		if got == "" {
			got = map[bool]string{true: held, false: passes}[result.Acts]
		}
		if got != want {
			t.Errorf("%s: got %s", command, got)
		}
	}
}

func TestReplayJudgesFromTheLogsAlone(t *testing.T) {
	mark := filepath.Join(t.TempDir(), "ran")
	commands := []record.Command{
		{Text: "git push", Branch: "main"}, {Text: "make lint"}, {Text: "git push", Branch: "main"},
		{Text: "git push", Branch: "side", Edits: 1}, {Text: "git push", Edits: 1},
	}
	for i := range commands {
		commands[i].Cwd, commands[i].Outcome = "/gone", record.Worked
	}
	rule := rules.Compile(protection.Rule{
		Pattern: "git push", If: conditions{Branch: "main", NotPassed: "make lint", Probe: "touch " + mark},
	})
	replay := NewReplay(commands, nil)
	for at, want := range map[int][]protection.ConditionKey{0: {"sonda"}, 2: nil, 3: nil, 4: {"ramo", "sonda"}} {
		mayAct, unjudged := replay.Judge(rule, &commands[at])
		if mayAct != (want != nil) || !slices.Equal(unjudged, want) {
			t.Errorf("command %d: %v, %v", at, mayAct, unjudged)
		}
	}
	if _, err := os.Stat(mark); err == nil {
		t.Error("the replay ran the probe")
	}
}
