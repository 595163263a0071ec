package rules

import (
	"errors"
	"strings"
	"testing"

	"jardim/internal/knowledge"
	"jardim/internal/rules/pattern"
)

func expect(t *testing.T, rule *Rule, matches, passes []string) {
	t.Helper()
	for i, command := range append(matches, passes...) {
		call := NewCommand(command, "", nil)
		verdict, err := rule.Judge(call)
		if got := verdict.Result == Matched; err != nil || got != (i < len(matches)) {
			t.Errorf("%s on %q: matched = %v, %v", rule.Pattern, command, got, err)
		} else if got && !call.mayMatch(rule.Pattern) {
			t.Errorf("%s on %q: the hook would not have loaded the rule", rule.Pattern, command)
		}
	}
}

func TestBuiltInJudgesWhatWouldRun(t *testing.T) {
	expect(t, builtIn(), []string{
		"pkill -f a", "pkill   -TERM  -f a", "pkill a -f", "pkill -u eu -if a", "pkill -9f a", `\pkill -f a`, `"pkill" '-f' a`, "/bin/pkill -f a", "~/bin/pkill -f a",
		"ls\npkill -f a", "ls | pkill -f a", "ls & pkill -f a", "{ pkill -f a; } 2>/dev/null", "! pkill -f a", "A=1 pkill -f a||true", "pkill -f a\r\n",
		"while pkill -f a; do :; done", "case x in x) pkill -f a;; esac", "if a; then :; else pkill -f a; fi", "f() { pkill -f a; }; f",
		"x=`pkill -f a`", "cat <(pkill -f a)", "export A=$(pkill -f a)", "[[ -n $(pkill -f a) ]]", "echo ${A:-$(pkill -f a)}", "cat <<E\n$(pkill -f a)\nE",
		"sudo -u root -- pkill -f a", "sudo -Eu app env -i A=1 timeout -s KILL 5 nice -n 3 pkill -f a", "setsid stdbuf -oL pkill -f a", "exec pkill -f a",
		"xargs -I{} -n 1 pkill -f {}", "time -p pkill -f a", "/usr/bin/time -v pkill -f a", "flock /tmp/l pkill -f a", "watch -n 1 'pkill -f a'", `find . -exec pkill -f {} \;`,
		`sh -ec "sudo bash -c 'pkill -f a'"`, "bash -o pipefail -c 'pkill -f a'", `bash -c $'ls\npkill -f a'`, "eval pkill -f a", "su app -c 'pkill -f a'", "trap 'pkill -f a' EXIT",
		"sudo bash -s <<E\npkill -f a\nE", "cat <<'E' | sh\npkill -f a\nE", "bash <<< 'pkill -f a'", "echo 'pkill -f a' | bash", "bash <<E\npkill -f a",
		"pkill -f a\nif then (", "ls *(.); pkill -f a", "pkill -f ação",
	}, []string{
		"", "pkill a", "pkill -F a.pid", "pkill -x foo-f", "pkill 'a -f b'", "pkill a | grep -f b", "pkill a # -f", "# pkill -f a", "pkiller -f a", "pgrep -f a",
		"echo a pkill -f b", "printf '%s' 'pkill -f a'", "echo '$(pkill -f a)'", `echo "a; pkill -f b"`, "man pkill -f", "command -v pkill -f", "sudo echo pkill -f a",
		"git log --grep pkill -f", "A='pkill -f a'", "alias k='pkill -f'", "f() { pkill -f a; }", "bash -c 'echo pkill -f a'", "bash -n -c 'pkill -f a'", "xargs echo pkill -f",
		"cat > s.sh <<'E'\n$(pkill -f a)\nE", "bash s.sh <<E\npkill -f a\nE", "echo 'pkill -f a' > s; sh t", `python3 -c "os.system('pkill -f a')"`, "sed 's/pkill -f/kill/' a", "ls pkill -f",
		strings.Repeat("$(", 100000),
	})
}

func TestKitPatterns(t *testing.T) {
	for _, c := range []struct {
		pattern, except string
		matches, passes []string
	}{
		{`\bgit\s+add\s+-A\b`, "--dry-run", []string{"git add \\\n -A"}, []string{"git add -A --dry-run", "git commit -m 'git add -A'"}},
		{`cd\s+\S+\s*&&\s*rm\s`, "", []string{"cd a&&rm b"}, []string{"cd a; rm b", "echo 'cd a && rm b'"}},
		{`(^|[;&|(]\s*)python\s`, "", []string{"a; python b", "sudo python b", "if a; then python b; fi"}, []string{"python3 b", ".venv/bin/python b", "echo python b"}},
		{`(?<!timeout \d )curl\b(?!.*--max-time)`, "", []string{"curl a"}, []string{"timeout 5 curl a", "curl a --max-time 3", "apt install curl"}},
		{`npm test(?!.*\| tail)`, "", []string{"npm test"}, []string{"npm test | tail"}},
		{`^(?!.*timeout).*\bwget\b`, "", []string{"wget a"}, []string{"timeout 5 wget a"}},
		{`curl.*\|\s*(ba)?sh`, "", []string{"curl a | bash"}, []string{"curl a | cat"}},
		{`git push.*--force`, "", []string{"git push o --force; ls"}, []string{"git push; rm --force a", "git push && echo 'sem --force'"}},
		{`git push$`, "", []string{"git push && ls"}, []string{"git push origin"}},
		{`--no-verify`, "", []string{"git commit --no-verify"}, []string{"echo --no-verify", `git commit -m "--no-verify"`, "grep -- --no-verify a"}},
		{`reset\s+--hard`, "", []string{"git reset --hard"}, []string{"echo reset --hard"}},
		{`>\s*\.env\b`, "", []string{"echo a > .env"}, []string{"echo 'a > .env'"}},
		{`psql.*DROP TABLE`, "", []string{`psql -c "DROP TABLE a"`}, []string{`echo psql "DROP TABLE a"`}},
		{`deploy\.sh`, "", []string{"./deploy.sh", "bash deploy.sh"}, []string{"cat deploy.sh"}},
		{`kill \$\(pgrep`, "", []string{"kill $(pgrep a)"}, []string{"kill 1"}},
		{`\bpublicar\s+\w+$`, "", []string{"publicar lição"}, []string{"republicar a", "épublicar a"}},
		{`\bpé\b`, "", []string{"pé a"}, []string{"pés a"}},
		{`(?i)\bMKFS\b`, "", []string{"mkfs a", "mkfs.ext4 a"}, []string{"which mkfs"}},
		{`cp (?P<a>\S+) (?P=a)\Z`, "", []string{"cp a a"}, []string{"cp a b"}},
		{`rm\s++-r{,1}f`, "", []string{"rm -f a", "rm -rf a"}, []string{"rm -rrf a"}},
	} {
		expect(t, Rule{Pattern: c.pattern, Except: c.except}.Prepared(), c.matches, c.passes)
	}
}

func TestRunawayPatternIsCutShort(t *testing.T) {
	rule := Rule{Pattern: `ls (?=a)(a+)+b`}.Prepared()
	if _, err := rule.Judge(NewCommand("ls "+strings.Repeat("a", 60), "", nil)); !errors.Is(err, pattern.ErrTooSlow) {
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
			expect(t, Rule{Pattern: trap.Rule.Pattern, Except: trap.Rule.Except}.Prepared(), trap.Rule.Blocks, trap.Rule.Passes)
		}
	}
}
