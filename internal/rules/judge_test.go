package rules

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"jardim/internal/knowledge"
	"jardim/internal/model/protection"
	"jardim/internal/rules/pattern"
)

func expect(t *testing.T, rule *Compiled, matches, passes []string) {
	t.Helper()
	for i, command := range append(matches, passes...) {
		call := NewCommand(command, "", nil)
		verdict, err := rule.Judge(call)
		got := verdict.Result == Matched
		if err != nil || got != (i < len(matches)) {
			t.Errorf("%s on %q: matched = %v, %v", rule.Pattern, command, got, err)
		} else if got && !isSelected(call, rule.Pattern) {
			t.Errorf("%s on %q: the hook would not have loaded the rule", rule.Pattern, command)
		}
	}
}

func TestBuiltInJudgesWhatWouldRun(t *testing.T) {
	matches := []string{
		// spellings
		"pkill -f a", "pkill   -TERM  -f a", "pkill a -f", "pkill -u eu -if a", "pkill -9f a", `\pkill -f a`,
		`"pkill" '-f' a`, "/bin/pkill -f a", "~/bin/pkill -f a",
		// lists
		"ls\npkill -f a", "ls | pkill -f a", "ls & pkill -f a", "{ pkill -f a; } 2>/dev/null",
		"! pkill -f a", "A=1 pkill -f a||true", "pkill -f a\r\n",
		// compound commands
		"while pkill -f a; do :; done", "case x in x) pkill -f a;; esac",
		"if a; then :; else pkill -f a; fi", "f() { pkill -f a; }; f",
		// substitutions
		"x=`pkill -f a`", "cat <(pkill -f a)", "export A=$(pkill -f a)", "[[ -n $(pkill -f a) ]]",
		"echo ${A:-$(pkill -f a)}", "cat <<E\n$(pkill -f a)\nE",
		// wrappers
		"sudo -u root -- pkill -f a", "sudo -Eu app env -i A=1 timeout -s KILL 5 nice -n 3 pkill -f a",
		"setsid stdbuf -oL pkill -f a", "exec pkill -f a",
		"xargs -I{} -n 1 pkill -f {}", "time -p pkill -f a", "/usr/bin/time -v pkill -f a",
		"flock /tmp/l pkill -f a", "watch -n 1 'pkill -f a'", `find . -exec pkill -f {} \;`,
		// scripts in arguments
		`sh -ec "sudo bash -c 'pkill -f a'"`, "bash -o pipefail -c 'pkill -f a'",
		`bash -c $'ls\npkill -f a'`, "eval pkill -f a", "su app -c 'pkill -f a'", "trap 'pkill -f a' EXIT",
		// scripts on standard input
		"sudo bash -s <<E\npkill -f a\nE", "cat <<'E' | sh\npkill -f a\nE", "bash <<< 'pkill -f a'",
		"echo 'pkill -f a' | bash", "bash <<E\npkill -f a",
		// not bash, or not ASCII
		"pkill -f a\nif then (", "ls *(.); pkill -f a", "pkill -f ação",
	}
	passes := []string{
		// another command or option
		"", "pkill a", "pkill -F a.pid", "pkill -x foo-f", "pkill 'a -f b'", "pkill a | grep -f b",
		"pkill a # -f", "# pkill -f a", "pkiller -f a", "pgrep -f a",
		// mentions
		"echo a pkill -f b", "printf '%s' 'pkill -f a'", "echo '$(pkill -f a)'", `echo "a; pkill -f b"`,
		"man pkill -f", "command -v pkill -f", "sudo echo pkill -f a",
		"git log --grep pkill -f", "A='pkill -f a'", "alias k='pkill -f'", "f() { pkill -f a; }",
		"bash -c 'echo pkill -f a'", "bash -n -c 'pkill -f a'", "xargs echo pkill -f",
		// data, not shell
		"cat > s.sh <<'E'\n$(pkill -f a)\nE", "bash s.sh <<E\npkill -f a\nE", "echo 'pkill -f a' > s; sh t",
		`python3 -c "os.system('pkill -f a')"`, "sed 's/pkill -f/kill/' a", "ls pkill -f",
		// past the limits
		strings.Repeat("$(", 100000),
	}
	expect(t, builtIn(), matches, passes)
}

func TestKitPatterns(t *testing.T) {
	for _, c := range []struct {
		pattern, except string
		matches, passes []string
	}{
		{
			pattern: `\bgit\s+add\s+-A\b`,
			except:  "--dry-run",
			matches: []string{"git add \\\n -A"},
			passes:  []string{"git add -A --dry-run", "git commit -m 'git add -A'"},
		},
		{
			pattern: `cd\s+\S+\s*&&\s*rm\s`,
			matches: []string{"cd a&&rm b"},
			passes:  []string{"cd a; rm b", "echo 'cd a && rm b'"},
		},
		{
			pattern: `(^|[;&|(]\s*)python\s`,
			matches: []string{"a; python b", "sudo python b", "if a; then python b; fi"},
			passes:  []string{"python3 b", ".venv/bin/python b", "echo python b"},
		},
		{
			pattern: `(?<!timeout \d )curl\b(?!.*--max-time)`,
			matches: []string{"curl a"},
			passes:  []string{"timeout 5 curl a", "curl a --max-time 3", "apt install curl"},
		},
		{
			pattern: `npm test(?!.*\| tail)`,
			matches: []string{"npm test"},
			passes:  []string{"npm test | tail"},
		},
		{
			pattern: `^(?!.*timeout).*\bwget\b`,
			matches: []string{"wget a"},
			passes:  []string{"timeout 5 wget a"},
		},
		{
			pattern: `curl.*\|\s*(ba)?sh`,
			matches: []string{"curl a | bash"},
			passes:  []string{"curl a | cat"},
		},
		{
			pattern: `git push.*--force`,
			matches: []string{"git push o --force; ls"},
			passes:  []string{"git push; rm --force a", "git push && echo 'sem --force'"},
		},
		{
			pattern: `git push$`,
			matches: []string{"git push && ls"},
			passes:  []string{"git push origin"},
		},
		{
			pattern: `--no-verify`,
			matches: []string{"git commit --no-verify"},
			passes:  []string{"echo --no-verify", `git commit -m "--no-verify"`, "grep -- --no-verify a"},
		},
		{
			pattern: `reset\s+--hard`,
			matches: []string{"git reset --hard"},
			passes:  []string{"echo reset --hard"},
		},
		{
			pattern: `>\s*\.env\b`,
			matches: []string{"echo a > .env"},
			passes:  []string{"echo 'a > .env'"},
		},
		{
			pattern: `psql.*DROP TABLE`,
			matches: []string{`psql -c "DROP TABLE a"`},
			passes:  []string{`echo psql "DROP TABLE a"`},
		},
		{
			pattern: `deploy\.sh`,
			matches: []string{"./deploy.sh", "bash deploy.sh"},
			passes:  []string{"cat deploy.sh", "git add deploy.sh"},
		},
		{
			pattern: `kill \$\(pgrep`,
			matches: []string{"kill $(pgrep a)"},
			passes:  []string{"kill 1"},
		},
		{
			pattern: `\bpublicar\s+\w+$`,
			matches: []string{"publicar lição"},
			passes:  []string{"republicar a", "épublicar a"},
		},
		{
			pattern: `\bpé\b`,
			matches: []string{"pé a"},
			passes:  []string{"pés a"},
		},
		{
			pattern: `(?i)\bMKFS\b`,
			matches: []string{"mkfs a", "mkfs.ext4 a"},
			passes:  []string{"which mkfs"},
		},
		{
			pattern: `cp (?P<a>\S+) (?P=a)\Z`,
			matches: []string{"cp a a"},
			passes:  []string{"cp a b"},
		},
		{
			pattern: `rm\s++-r{,1}f`,
			matches: []string{"rm -f a", "rm -rf a"},
			passes:  []string{"rm -rrf a"},
		},
		{
			pattern: `(?<!cd a && )make\b`,
			matches: []string{"cd b && make"},
			passes:  []string{"cd a && make"},
		},
		{
			pattern: `--force[ &]+\w?`,
			matches: []string{"git push --force &"},
			passes:  []string{"git push --force && ls"},
		},
		{
			pattern: `^rm\b`,
			matches: []string{"sudo rm a", "A=1 rm a", "ls; rm a"},
			passes:  []string{"git rm a"},
		},
		{
			pattern: `\Arm\b`,
			matches: []string{"sudo rm a"},
			passes:  []string{"git rm a"},
		},
		{
			pattern: `^(?=.*--force)`,
			matches: []string{"git push --force"},
			passes:  []string{"git push"},
		},
		{
			pattern: `\brm\b`,
			matches: []string{"git rm a"},
			passes:  []string{"git help a rm", "ls rm", "rm.sh a"},
		},
		{
			pattern: `\.sh\b`,
			matches: []string{"cat a.sh"},
			passes:  []string{"echo a.sh"},
		},
		{
			pattern: `\.venv/`,
			matches: []string{".venv/bin/python a"},
			passes:  []string{"python a"},
		},
		{
			pattern: `/usr/bin/python`,
			matches: []string{"/usr/bin/python a"},
			passes:  []string{"python a"},
		},
		{
			pattern: `rm "a"`,
			matches: []string{`rm "a"`},
			passes:  []string{"rm a"},
		},
		{
			pattern: `Meus Arquivos`,
			matches: []string{`rm "~/Meus Arquivos"`},
			passes:  []string{`rm "os Meus Arquivos"`},
		},
		{
			pattern: `git.*ls`,
			matches: []string{"git pull; ls"},
			passes:  []string{"git pull; cat tools"},
		},
		{
			pattern: `make.*l\w`,
			matches: []string{"make; ls"},
			passes:  []string{"make; ls a"},
		},
	} {
		expect(t, Compile(protection.Rule{Pattern: c.pattern, Except: c.except}), c.matches, c.passes)
	}
}

func TestRunawayPatternIsCutShort(t *testing.T) {
	rule := Compile(protection.Rule{Pattern: `ls (?=a)(a+)+b`})
	_, err := rule.Judge(NewCommand("ls "+strings.Repeat("a", 60), "", nil))
	if !errors.Is(err, pattern.ErrTooSlow) {
		t.Errorf("got %v, want the time limit", err)
	}
}

func TestCatalogueRules(t *testing.T) {
	base, err := knowledge.Load("")
	if err != nil {
		t.Fatal(err)
	}
	for _, trap := range base.Traps {
		if trap.Rule != nil {
			rule := Compile(protection.Rule{Pattern: trap.Rule.Pattern, Except: trap.Rule.Except})
			expect(t, rule, trap.Rule.Blocks, trap.Rule.Passes)
		}
	}
}

func TestVerdicts(t *testing.T) {
	rule := Compile(protection.Rule{Pattern: `(^|[;&|(]\s*)git push`, Except: "--dry-run", Projects: []string{"loja"}})
	for _, c := range []struct {
		command, cwd string
		want         Verdict
	}{
		{"ls; git  push origin", "/p/loja/api", Verdict{Matched, "git push"}},
		{"git push", "/p/blog", Verdict{OutOfScope, "git push"}},
		{"git push --dry-run", "/p/blog", Verdict{Excepted, "git push"}},
		{"git pull", "/p/loja", Verdict{Unrelated, ""}},
	} {
		got, err := rule.Judge(NewCommand(c.command, c.cwd, nil))
		if got != c.want || err != nil {
			t.Errorf("%q in %s: got %v, %v, want %v", c.command, c.cwd, got, err, c.want)
		}
	}
}

func TestPaths(t *testing.T) {
	for _, c := range []struct {
		pattern, except, path string
		want                  bool
	}{
		{`^dist/`, "", "/p/dist/a.js", true},
		{`^/p/dist/`, "", "dist/a.js", true},
		{`^dist/`, "", `dist\a.js`, true},
		{`^dist/`, "", "/q/dist/a.js", false},
		{`^/p/C:`, "", `C:\a.js`, false},
		{`^dist/`, `^/p/dist/keep`, "dist/keep.js", false},
		{"lição", "", "lic\u0327a\u0303o.md", true},
	} {
		rule := Compile(protection.Rule{Tool: "Edit", Pattern: c.pattern, Except: c.except})
		call := &Call{Tool: "Edit", Cwd: "/p", Paths: []string{"other", c.path}}
		verdict, err := rule.Judge(call)
		if err != nil || (verdict == Verdict{Matched, c.path}) != c.want {
			t.Errorf("%s on %s: got %v, %v", c.pattern, c.path, verdict, err)
		}
		if c.want && !isSelected(call, c.pattern) {
			t.Errorf("%s on %s: the hook would not have loaded the rule", c.pattern, c.path)
		}
	}
}

func TestRuns(t *testing.T) {
	for command, want := range map[string][]string{
		`/usr/bin/git   "add" a # b`:  {"git add a"},
		`git commit -m "a b" 2>&1`:    {`git commit -m "…" 2>&1`},
		`A=1 sudo ls $(pwd) | wc`:     {"A=1 sudo ls $(pwd)", "wc", "pwd"},
		`psql -c 'a; b -x'`:           {`psql -c 'a； b ‑x'`},
		`wc <<< 'a | b'`:              {`wc <<< 'a ｜ b'`},
		"f \"$(cat <<E\nbody\nE\n)\"": {`f "…"`, "cat <<E"},
	} {
		if got := NewCommand(command, "", nil).Runs(); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", command, got, want)
		}
	}
}

// isSelected reports whether the hook would load a rule with this padrao before the call.
func isSelected(call *Call, source string) bool {
	only := selection{stage: beforeCall, subject: call.allText}
	return only.mayFire(outline{source: source})
}
