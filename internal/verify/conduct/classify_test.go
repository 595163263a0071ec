package conduct

import (
	"testing"

	"jardim/internal/read/shell"
)

func TestClassify(t *testing.T) {
	for want, commands := range map[Role][]string{
		Inert: {
			"node -v", "pytest --collect-only -q", "docker compose ps", "bun add x", "make clean", "npm run format",
			"source ~/.bashrc", ". prod.env", "/usr/bin/ls", "python3 -m venv v", "npx prettier .",
		},
		Unknown: {"frobnicate", "frobnicate -v"},
		Static: {
			"go vet ./...", "npm run type-check", "pnpm format:check", "make lint", "yarn eslint .", "php -l a.php",
			"ruby -c a.rb", "node -c a.js", "npx tsc@5", "go -C api build",
		},
		Runs: {"docker compose up", "npm start", "ruby -e 1", "deno run a.ts", "npx own-tool", "python3", "./ls"},
		Tests: {
			"pytest -v", "make check", "make clean test", "npm run test:unit", "pnpm vitest", "node --test",
			"node --run test", "python3 -m pytest", "python3 manage.py test", "./run-tests.sh",
			"mise exec go@1 -- go test",
		},
	} {
		for _, command := range commands {
			if got := Classify(shell.Parse(command).Calls()[0]).Role; got != want {
				t.Errorf("%s: got role %d, want %d", command, got, want)
			}
		}
	}
}

func TestCheckRole(t *testing.T) {
	for command, want := range map[string]Role{
		"go test && go vet": Tests,
		"go vet; go run .":  Static,
		"go run .":          Inert,
		"go test &":         Inert,
	} {
		if got := CheckRole("", command); got != want {
			t.Errorf("%s: got role %d, want %d", command, got, want)
		}
	}
}
