package rules

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWhatStandsBeforeAProgramOrItsSubcommand(t *testing.T) {
	for _, c := range []struct {
		rule           Rule
		blocks, passes string // commands, a line each
	}{
		{
			Rule{Pattern: `\bgit\s+push\s+--force$|^kubectl delete\b|\bdocker compose down|` +
				`terraform destroy|npm publish`},
			"git -C 'my api' push --force\nsudo git -c a=b --no-pager --git-dir=x push --force\n" +
				"kubectl --context prod -n web delete pod a\ndocker -H x compose down\nterraform -chdir=a destroy\n" +
				"npm --prefix web publish",
			"echo git -C x push --force\nkubectl -n delete get pods\ngit -C push --force\ngit -C",
		},
		{
			Rule{Pattern: `^(?:pytest|jest|rspec)\b`},
			"uv run --extra dev pytest\nuv --directory a run -- pytest\nuvx --from x pytest\nnpx -y jest@29\n" +
				"pnpm --filter web exec jest\nbundle exec rspec\npython3 -m pytest\nconda run -n a pytest\n" +
				"poetry run env A=1 pytest\nuv run bash -c 'pytest -x'\ntimeout 9 uv run python -m pytest",
			"uv add pytest\nuv run --with pytest a.py\nnpx -p jest tsc\nuv run\nuv run echo pytest",
		},
		{Rule{Pattern: `^pytest`, Message: "Use `uv run pytest`."}, "pytest\npoetry run pytest", "uv run pytest"},
		{Rule{Pattern: `^tsc`, Examples: Examples{Pass: []string{"npx tsc"}}}, "tsc", "npx tsc -p ."},
		{Rule{Pattern: `^tsc`, Except: `\bPATH=|\bactivate\b`}, "tsc", "pnpm exec tsc"},
		{Rule{Pattern: `kubectl apply(?!.*\s-n\b)`}, "kubectl --context a apply", "kubectl -n a apply"},
		{Rule{Pattern: `git status`, Message: "Use git -C DIR."}, "git --no-pager status", "git -C a status"},
		{
			Rule{Pattern: `\bshutdown\b|\bprod\b|--force|\.ssh\b`},
			"sudo shutdown now\nssh prod-db\na --force-all\nls ~/.ssh/id",
			"a --on-shutdown-hook 5\ncat shutdown.md\na --shutdown\nls docs/shutdown/a",
		},
		{
			Rule{Pattern: `^git push --force`, Tool: "PowerShell"},
			`& "C:\Program Files\Git\bin\git.exe" push --force` + "\n" + `$r = git.exe -C C:\a push --force`,
			"Write-Output git push --force\nSelect-String 'git push --force' a.md",
		},
	} {
		rule := c.rule.Prepared()
		for want, commands := range map[bool]string{true: c.blocks, false: c.passes} {
			for command := range strings.SplitSeq(commands, "\n") {
				call := NewCommandFor(rule.Tool, command, "", nil)
				if got := rule.Matches(call); got != want || want && !call.mayMatch(rule.Pattern) {
					t.Errorf("%s on %q: got %v", rule.Pattern, command, got)
				}
			}
		}
	}
}

func TestArgumentsOfOtherTools(t *testing.T) {
	call := &Call{Tool: "mcp__db__query", Arguments: []string{"main", "DROP TABLE a"}}
	for _, c := range []struct {
		rule Rule
		want bool
	}{
		{Rule{Tool: "mcp__db__query", Pattern: `^DROP\s+TABLE`}, true},
		{Rule{Tool: "mcp__db__query", Pattern: `DROP`, Except: `^main$`}, false},
		{Rule{Tool: "mcp__docs__search", Pattern: `DROP`}, false},
		{Rule{Tool: "*", Pattern: `DROP`}, false}, // or a rule about a command would fire on any note that names it
	} {
		if got := c.rule.Matches(call); got != c.want {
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
		rule := Rule{Projects: []string{c.project}}
		if got := rule.InScope(filepath.Join(top, c.folder)); got != c.want {
			t.Errorf("%s in %s: got %v", c.project, c.folder, got)
		}
	}
}
