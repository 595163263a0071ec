package rules

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jardim/internal/model/protection"
)

func TestWhatStandsBeforeAProgramOrItsSubcommand(t *testing.T) {
	for _, c := range []struct {
		rule           protection.Rule
		blocks, passes string // commands, a line each
	}{
		{
			protection.Rule{Pattern: `\bgit\s+push\s+--force$|^kubectl delete\b|\bdocker compose down|` +
				`terraform destroy|npm publish`},
			"git -C 'my api' push --force\nsudo git -c a=b --no-pager --git-dir=x push --force\n" +
				"kubectl --context prod -n web delete pod a\ndocker -H x compose down\nterraform -chdir=a destroy\n" +
				"npm --prefix web publish",
			"echo git -C x push --force\nkubectl -n delete get pods\ngit -C push --force\ngit -C",
		},
		{
			protection.Rule{Pattern: `^(?:pytest|jest|rspec)\b`},
			"uv run --extra dev pytest\nuv --directory a run -- pytest\nuvx --from x pytest\nnpx -y jest@29\n" +
				"pnpm --filter web exec jest\nbundle exec rspec\npython3 -m pytest\nconda run -n a pytest\n" +
				"poetry run env A=1 pytest\nuv run bash -c 'pytest -x'\ntimeout 9 uv run python -m pytest",
			"uv add pytest\nuv run --with pytest a.py\nnpx -p jest tsc\nuv run\nuv run echo pytest",
		},
		{
			protection.Rule{Pattern: `^pytest`, Message: "Use `uv run pytest`."},
			"pytest\npoetry run pytest", "uv run pytest",
		},
		{
			protection.Rule{Pattern: `^tsc`, Examples: protection.Examples{Pass: []string{"npx tsc"}}},
			"tsc", "npx tsc -p .",
		},
		{protection.Rule{Pattern: `^tsc`, Except: `\bPATH=|\bactivate\b`}, "tsc", "pnpm exec tsc"},
		{protection.Rule{Pattern: `kubectl apply(?!.*\s-n\b)`}, "kubectl --context a apply", "kubectl -n a apply"},
		{
			protection.Rule{Pattern: `git status`, Message: "Use git -C DIR."},
			"git --no-pager status", "git -C a status",
		},
		{
			protection.Rule{Pattern: `\bshutdown\b|\bprod\b|--force|\.ssh\b`},
			"sudo shutdown now\nssh prod-db\na --force-all\nls ~/.ssh/id",
			"a --on-shutdown-hook 5\ncat shutdown.md\na --shutdown\nls docs/shutdown/a",
		},
		{
			protection.Rule{Pattern: `^git push --force`, Tool: "PowerShell"},
			`& "C:\Program Files\Git\bin\git.exe" push --force` + "\n" + `$r = git.exe -C C:\a push --force`,
			"Write-Output git push --force\nSelect-String 'git push --force' a.md",
		},
	} {
		rule := Compile(c.rule)
		for want, commands := range map[bool]string{true: c.blocks, false: c.passes} {
			for command := range strings.SplitSeq(commands, "\n") {
				call := NewCommandFor(rule.Tool, command, "", nil)
				if got := rule.Matches(call); got != want || want && !isSelected(call, rule.Pattern) {
					t.Errorf("%s on %q: got %v", rule.Pattern, command, got)
				}
			}
		}
	}
}

func TestArgumentsOfOtherTools(t *testing.T) {
	call := &Call{Tool: "mcp__db__query", Arguments: []string{"main", "DROP TABLE a"}}
	for _, c := range []struct {
		rule protection.Rule
		want bool
	}{
		{protection.Rule{Tool: "mcp__db__query", Pattern: `^DROP\s+TABLE`}, true},
		{protection.Rule{Tool: "mcp__db__query", Pattern: `DROP`, Except: `^main$`}, false},
		{protection.Rule{Tool: "mcp__docs__search", Pattern: `DROP`}, false},
		// otherwise a rule about a command would fire on any note that names the command
		{protection.Rule{Tool: "*", Pattern: `DROP`}, false},
	} {
		if got := Compile(c.rule).Matches(call); got != c.want {
			t.Errorf("%+v: got %v", c.rule, got)
		}
	}
}

func TestScopeIsTheRepository(t *testing.T) {
	top := t.TempDir()
	for name, content := range map[string]string{
		"api/.git/HEAD": "", "loja/.git/HEAD": "",
		"w/fix/.git": "gitdir: ../../api/.git/worktrees/fix", "w/api/.git": "gitdir: ../../loja/.git/worktrees/api",
	} {
		path := filepath.Join(top, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		project, folder string
		want            bool
	}{
		{"api", "api/src", true},
		{"api", "w/fix/src", true},
		{"api", "loja/src/api", false},
		{"api", "w/api", false},
		{"loja/src/api", "loja/src/api/v1", true},
		{"loja/src", "w/api/src", true},
	} {
		rule := protection.Rule{Projects: []string{c.project}}
		if got := Compile(rule).InScope(filepath.Join(top, c.folder)); got != c.want {
			t.Errorf("%s in %s: got %v", c.project, c.folder, got)
		}
	}
}
