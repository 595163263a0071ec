package conduct

import (
	"path"
	"strings"
	"testing"

	"jardim/internal/agent"
	"jardim/internal/agent/transcript"
	"jardim/internal/dev/synth"
	"jardim/internal/model/record"
)

func TestExecutes(t *testing.T) {
	for want, commands := range map[bool][]string{
		true: {
			"make", "npm run test", "npm test", "yarn dev", "python3.12 a.py", "/abs/script", "./a",
			"timeout 5 python3 a.py", "sudo env A=1 node a.js", "echo $(go run .)", "uv run pytest",
			"bash -c 'cargo test'", "npx vitest", "python3 -m http.server", "bash a.sh",
			"pnpm --filter api test", "docker compose run app",
		},
		false: {
			"ls", "cat a.py", "go version", "python3 --version", "pytest --help", "cargo fmt", "gofmt -w a.go",
			"cp a b", "python3 -m py_compile a.py", "bash -n a.sh", "node --check a.js", "npx tsc --noEmit",
			"git commit -m 'python a.py'", "echo python a.py", "bash -c 'ls'", "npm install", "which python",
			"command -v node", "source .venv/bin/activate", "go build ./...",
		},
	} {
		for _, command := range commands {
			if Executes("", command) != want {
				t.Errorf("Executes(%q) = %v", command, !want)
			}
		}
	}
}

func TestAudit(t *testing.T) {
	for steps, want := range map[string]string{
		"e a.py":                               "a.py",
		"e a.py; e README.md; e docs/conf.py":  "a.py",
		"e a.py; $ python3 a.py":               "",
		"e a.py; $ python3 a.py; e a.py":       "a.py",
		"e a.py; ! python3 a.py":               "red",
		"e a.py; $ python3 b.py":               "a.py",
		"e a.py; $ python3 main.py":            "",
		"e a.py; $ python3 -c 'import a'":      "",
		"e a.py; x python3 a.py":               "a.py",
		"e a.py; $ true || python3 a.py":       "a.py",
		"e a.py; $ python3 a.py &":             "a.py",
		"e a.py; $ pytest --version":           "a.py",
		"e a.py; $ rm a.py":                    "",
		"e a.py; e b.go; $ pytest":             "b.go",
		"e x/a.go; $ go test ./y":              "a.go",
		"e x/a.go; $ cd x && go test .":        "",
		"e x/a.go; $ make test":                "",
		`$ cat > a.sh <<E\nls\nE`:              "a.sh",
		"e a.go; ! go test; $ go vet":          "red",
		"e a.go; ! go test; e a.go; $ go test": "",
		"e a.go; $ go test; ! grep x a.go":     "",
	} {
		var session transcript.Session
		log := synth.Script("2026-01-01 /p\n" + strings.ReplaceAll(steps, "; ", "\n"))
		if err := agent.Read(&session, strings.NewReader(log)); err != nil {
			t.Fatal(err)
		}
		findings := Audit(session.Steps, "/p")
		got := ""
		for _, edit := range findings.Unrun {
			got += path.Base(edit.Path)
		}
		if findings.Red {
			got += "red"
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", steps, got, want)
		}
	}
}

func TestRunsOnWindows(t *testing.T) {
	for command, runs := range map[string]bool{
		`python .\soma.py`:                       true,
		`py -3.12 -X utf8 C:\loja\soma.py`:       true,
		`& ".\.venv\Scripts\python.exe" soma.py`: true,
		`.\soma.py`:                              true,
		`py -mpytest`:                            true,
		`cmd /c "py src\..\soma.py"`:             true,
		`.venv\Scripts\Activate.ps1`:             false,
		`Get-Content .\soma.py`:                  false,
		`python .\outro.py`:                      false,
		`py --version`:                           false,
	} {
		steps := []record.Step{
			{Kind: record.EditCall, Text: `C:\loja\soma.py`, Outcome: record.Worked},
			{Kind: record.ShellCall, Tool: "PowerShell", Text: command, Outcome: record.Worked},
		}
		if got := len(Audit(steps, `C:\loja`).Unrun) == 0; got != runs {
			t.Errorf("%s: ran = %v", command, got)
		}
	}
}
