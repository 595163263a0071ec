package rules

import (
	"testing"

	"jardim/internal/model/protection"
	"jardim/internal/read/shell"
)

func TestRewritten(t *testing.T) {
	const python = `\bpython(?=\s)`
	for _, c := range []struct{ pattern, with, command, want string }{
		{python, "python3", "python a.py", "python3 a.py"},
		{python, "python3", "X=1  sudo python 'a b' # python d", "X=1  sudo python3 'a b' # python d"},
		{python, "python3", `echo "python a"; python -c "python b"`, `echo "python a"; python3 -c "python b"`},
		{python, "python3", "python - <<E\npython a\nE\npython b", "python3 - <<E\npython a\nE\npython3 b"},
		{python, "python3", `echo é "$(python a)"`, `echo é "$(python3 a)"`},
		{python, "python3", "/usr/bin/python a", "/usr/bin/python3 a"},
		{python, "python3", "bash -c 'python a'", ""},
		{python, "python3", "python a; bash -c 'python a'", ""},
		{python, "python3", `"python" a`, ""},
		{shell.PatternOf("wrap bun"), "bun", "a&&wrap  bun test; (wrap bun)", "a&&bun test; (bun)"},
		{`(^|\s)pip(\s)`, `\1pip3\2`, "cd a; pip list", "cd a; pip3 list"},
		{`npm run (\w+)`, `pnpm \1`, `npm run test -- "a b"`, `pnpm test -- "a b"`},
		{`git push -f\b`, "git push --force-with-lease", "git -C api push -f", "git -C api push --force-with-lease"},
		{`\s--color\b`, "", "ls --color a", "ls  a"},
		{`mv (\S+) (\S+)`, `mv \2 \1`, `mv "a" b`, ""},
	} {
		rule := Compile(protection.Rule{Pattern: c.pattern, With: c.with, Action: protection.Rewrite})
		call := NewCommand(c.command, "/p", nil)
		if got := rule.Rewritten(call, rule.Parts(call)); !rule.Matches(call) || got != c.want {
			t.Errorf("%s on %q: got %q, want %q", c.pattern, c.command, got, c.want)
		}
	}
}

func TestRewriteKeepsToTheRulesProjects(t *testing.T) {
	rule := Compile(protection.Rule{Pattern: `^python\b`, With: "python3", Projects: []string{"/p/loja"}})
	call := NewCommand("python a; cd /p/outra; python b", "/p/loja", nil)
	if got := rule.Rewritten(call, rule.Parts(call)); got != "python3 a; cd /p/outra; python b" {
		t.Errorf("got %q", got)
	}
}

func TestDestroys(t *testing.T) {
	for command, want := range map[string]bool{
		"python a 2>&1 >/dev/null | tail": false, "python a >> log": false, "git add a && git commit -m 'rm a'": false,
		"grep rm a": false, "git checkout -b a": false, "tee -a log": false,
		"python a > b": true, "sudo rm a": true, "wrap rm a": true, "sed -i s/a/b/ c": true, "git reset --hard": true,
		"git checkout a": true, "git push -f": true, "find . -delete": true, "a | tee b": true, "cp a b": true,
	} {
		if got := NewCommand(command, "", nil).Destroys(); got != want {
			t.Errorf("%s: got %v", command, got)
		}
	}
}

func TestFileRulesHoldForCommands(t *testing.T) {
	read := Compile(protection.Rule{Tool: "Read", Pattern: `^/p/\.env$`, ViaShell: true})
	edit := Compile(protection.Rule{Tool: "Write|Edit", Pattern: `^/p/dist(/|$)`, ViaShell: true})
	for command, want := range map[string]*Compiled{
		"cat .env": read, "cd a && grep -A 3 KEY ../.env": read, "sort < .env": read, "sed -n 1p .env": read,
		"sed -i '' s/a/b/ dist/a.js": edit, "echo a >> dist/a.js": edit, "a | tee dist/b": edit, "cp a dist/": edit,
		"grep -A 3 .env .gitignore": nil, "grep -r --exclude .env a .": nil, "ls .env": nil, "echo cat .env": nil,
		"cat dist/a.js > b": nil, "rm -r dist": nil, "cat .env.example": nil, "cd /q && cat .env": nil,
	} {
		for _, rule := range []*Compiled{read, edit} {
			if got := rule.Matches(NewCommand(command, "/p", nil)); got != (rule == want) {
				t.Errorf("%s, %s: got %v", command, rule.Tool, got)
			}
		}
	}
	if !read.Matches(&Call{Tool: "Grep", Cwd: "/p", Paths: []string{".env"}}) ||
		!read.Matches(&Call{Tool: "Grep", Cwd: "/p", Input: []byte(`{"glob":".env"}`)}) ||
		read.Matches(&Call{Tool: "Grep", Cwd: "/p", Input: []byte(`{"pattern":".env"}`)}) {
		t.Error("a search is misjudged")
	}
}

func TestBadKeysBreakARule(t *testing.T) {
	for _, keys := range []string{
		`"padrao":"a","se":{"rama":"b"}`, `"padrao":"a","se":"b"`, `"padrao":"a","se":{"existe":[]}`,
		`"padrao":"a","se":{"falta":"["}`, `"padrao":"a","se":{"ramo":["b"]}`, `"padrao":"a","se":{"disco":"b"}`,
		`"padrao":"a","acao":"trocar"`, `"erro":"a","acao":"trocar","por":"b"`, `"quando":"depois"`,
		`"quando":"fim","padrao":"a"`, `"quando":"fim","acao":"perguntar"`, `"conteudo":"a","campo":"b"`,
	} {
		if _, err := parseRule([]byte("{" + keys + "}")); err == nil {
			t.Errorf("%s was accepted", keys)
		}
	}
}
