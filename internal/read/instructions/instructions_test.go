package instructions

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jardim/internal/model/record"
)

// brief writes a command as it is and other kinds with their name. "?" marks a conditional ban, and "-" an exception.
func brief(bans []record.Ban) string {
	var all []string
	for _, b := range bans {
		s := b.Text
		if b.Kind != record.BanCommand {
			s = string(b.Kind) + " " + s
		}
		if b.Conditional {
			s += "?"
		}
		for _, exception := range b.Unless {
			s += " -(" + exception + ")"
		}
		all = append(all, s)
	}
	return strings.Join(all, "; ")
}

func bansIn(markdown string) string {
	var all []record.Ban
	for _, line := range Read(markdown) {
		all = append(all, line.Bans...)
	}
	return brief(all)
}

func check(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		markdown, want := c[0], c[1]
		if got := bansIn(strings.ReplaceAll(markdown, "´", "`")); got != want {
			t.Errorf("%q:\n got %q\nwant %q", markdown, got, want)
		}
	}
}

func TestCommands(t *testing.T) {
	check(t, [][2]string{
		{"Never use npm or yarn.", "npm; yarn"},
		{"**NEVER** run ´git reset --hard´, ´git clean -fd´", "git reset --hard; git clean -fd"},
		{"Do NOT run ´make dev´ — it is already running", "make dev"},
		{"Never, ever use ´--no-verify´.", "--no-verify"},
		{"Don't use ´git add -A´ or ´git add .´; add files by name", "git add -A; git add ."},
		{"Never pass ´-x´ to ´git clean´", "git clean -x"},
		{"Never commit with ´--no-verify´", "git commit --no-verify"},
		{"Never push with ´--force´", "git push --force"},
		{"Do not run tests with ´go test´ directly, use ´make check´", "go test"},
		{"Do not run the whole suite (´make all´).", "make all"},
		{"Use ´rg´, not ´grep´", "grep"},
		{"Prefer ´just test´ over ´cargo test´", "cargo test"},
		{"Instead of ´docker-compose´, use ´docker compose´", "docker-compose"},
		{"´terraform apply´ is forbidden.", "terraform apply"},
		{"Avoid destructive commands such as ´rm -rf´ and ´git reset --hard´", "rm -rf; git reset --hard"},
		{"No ´sudo´.", "sudo"},
		{"Never run ´./deploy.sh <env>´", "./deploy.sh"},
		{"Never commit ´.env´ or delete ´data/´", "git add .env; rm data/"},
		{"Never force-push", "git push --force"},
		{"Do not push directly to main/master", "git push main; git push master"},
		{"Never amend commits", "git commit --amend"},
		{"Never run ´rsync´ without ´--dry-run´", "rsync -(--dry-run)"},
		{"Nunca rode ´prisma db push´, porque apaga dados", "prisma db push"},
		{"Não use npm, só pnpm", "npm; yarn"},
		{"Use ´podman´ em vez de ´docker´", "docker"},
		{"É proibido usar ´kill -9´", "kill -9"},
		{"Não faça push na main", "git push main"},
		{"Jamais executar ´make limpa´ nem ´make zera´", "make limpa; make zera"},
		{"Always use pnpm", "npm install; npm ci; npm run; npm test; yarn"},
		{"Gerenciador de pacotes: **uv**", "pip install; poetry; pipenv"},
	})
}

func TestConditionsAsk(t *testing.T) {
	check(t, [][2]string{
		{"Never commit or push without asking", "git commit?; git push?"},
		{"Do not run ´make e2e´ unless the user says so", "make e2e?"},
		{"Não faça commit sem autorização", "git commit?"},
		{"Ask before running ´terraform destroy´", "terraform destroy?"},
		{"Do not edit existing files in ´db/changes/´", "alteracao db/changes/?"},
		{"**Ask first:**\n\n- Running ´make release´\n- Editing ´ci.yml´", "make release?; edicao ci.yml?"},
	})
}

func TestPathsAndCode(t *testing.T) {
	check(t, [][2]string{
		{"Do not edit ´dist/´, it is generated", "edicao dist/"},
		{"Never hand-edit anything under src/gen/ or ´*.pb.go´", "edicao src/gen/; edicao *.pb.go"},
		{"Don't touch files ending in ´_gen.go´", "edicao *_gen.go"},
		{"´api/client.ts´ is generated from ´api.yaml´.", "edicao api/client.ts"},
		{"The bindings in ´sys/ffi.rs´ are auto-generated", "edicao sys/ffi.rs"},
		{"´NOTICE´ comes from upstream. Do not modify it.", "edicao NOTICE"},
		{"´gen.sh´ generates ´out.json´. Never edit it by hand.", "edicao out.json"},
		{"Edit ´src/´, not ´lib/´", "edicao lib/"},
		{"Não altere os arquivos em ´public/build/´", "edicao public/build/"},
		{"´rotas.ts´ não deve ser editado", "edicao rotas.ts"},
		{"Never read ´.env*´", "leitura .env* -(.env.example) -(.env.sample) -(.env.template)"},
		{"Never edit ´gen/´, except ´gen/config.json´", "edicao gen/ -(gen/config.json)"},
		{"Avoid ´.unwrap()´ and ´panic!´", "codigo .unwrap(); codigo panic!"},
		{"Use ´slog´ instead of ´fmt.Println´", "codigo fmt.Println"},
	})
}

func TestStructure(t *testing.T) {
	check(t, [][2]string{
		{
			"## Never\n- Run ´make nuke´\n- Modify ´vendor/´\n- Always run ´make ok´\n## Next\n- ´make b´",
			"make nuke; edicao vendor/",
		},
		{"## Comandos proibidos\n1. ´git stash´ (perde trabalho)\n2. ´sudo´", "git stash; sudo"},
		{"Do not edit these:\n- ´a/´\n- Types: ´b.ts´\n- Run ´make gen´\n\nAnd:\n- ´c/´", "edicao a/; edicao b.ts"},
		{"- Never run:\n  - ´make a´\n- ´make b´", "make a"},
		{"## Generated files\n| path | by |\n|--|--|\n| ´a.json´ | ´gen.py´ |", "edicao a.json"},
		{"| Do | Don't |\n|---|---|\n| ´make test´ | ´go test´ |", "go test"},
		{"| Instead of | Use |\n|---|---|\n| ´cat´ | ´bat´ |", "cat"},
		{"❌ ´npm ci´\n✅ ´make deps´", "npm ci"},
		{"´´´sh\n# ❌ slow\ncargo build --release\n# ✅\ncargo check\n´´´", "cargo build --release"},
		{"´´´\nmake a   # NEVER run this\nmake b # fine\n´´´", "make a"},
		{"Never run:\n´´´\nmake a\n´´´\nRun:\n´´´\nmake b\n´´´", "make a"},
		{"´´´\n├── out/  # generated, do not edit\n└── src/  # code\n´´´", "edicao out/"},
		{"- Do not\n  run ´make a´", "make a"},
		{"## Anti-patterns\n- Use ´make a´ instead of ´make b´\n- Running ´make c´", "make b; make c"},
	})
}

func TestWhatIsRecommendedIsExcepted(t *testing.T) {
	check(t, [][2]string{
		{"Never run ´pytest´ directly; use ´uv run pytest -q´", "pytest -(uv run pytest)"},
		{"Don't run ´npm install´, use ´npm install --ignore-scripts´", "npm install -(--ignore-scripts)"},
		{"Don't run ´make test´; run ´make test <name>´", ""},
		{"Never use npm.\n´´´\nnpm install -g pnpm\n´´´", "npm -(npm install -g pnpm)"},
		{"Always use yarn.\n´´´\nnpm run docs\n´´´", "npm install; npm ci; npm test; pnpm"},
		{"Do not use ´go test´ for the slow suite.\n´´´\ngo test ./...\n´´´", ""},
	})
}

func TestEachVerbIsJudgedByItself(t *testing.T) {
	check(t, [][2]string{
		{"Never commit or push directly to ´main´.", "git commit; git push main"},
		{"Não faça commit nem push na main", "git commit; git push main"},
		{"Never push or commit to main", "git push main; git commit"},
		{"Never push or force-push to main", "git push main; git push --force main"},
		{"Never rebase or push to main", "git push main"},
		{"Never run ´git stash´ or similar tricks", "git stash"},
	})
}

func TestOrdersHaveTheAgentForSubject(t *testing.T) {
	check(t, [][2]string{
		{"Agents must not run ´make a´. You should never run ´make b´", "make a; make b"},
		{"Keep commits small and never run ´git add -A´", "git add -A"},
		{"The database is shared so never run ´make reset´", "make reset"},
		{"⚠️ never run ´make a´", "make a"},
		{"The tests are slow\nNever run ´make a´", "make a"},
		{"This project uses ´pnpm´, not ´npm´", "yarn; npm"},
		{"Use ´just´ — no ´make´", "make"},
		{"Components must not call ´fetch()´ or run ´git log´", "codigo fetch()"},
		{"Never use ´mcp__db__drop´ or mcp__db__alter", "ferramenta mcp__db__drop; ferramenta mcp__db__alter"},
	})
}

func TestFrontMatterLimitsAFile(t *testing.T) {
	const lines = "\n---\nNever use `eval()`. Never run `make a`."
	for front, want := range map[string]string{
		"paths:\n  - \"web/**\"\n  - '*.{ts,tsx}'\nother: x": "[/web/** *.{ts,tsx}] 1",
		"globs: *.ts,src/*.js":                               "[*.ts /src/*.js] 1",
		"globs: *.ts\nalwaysApply: true":                     "[] 2",
		`applyTo: "**"`:                                      "[] 2",
		" \npaths: \r\n\r\n- a.ts ":                          "[a.ts] 1",
		"globs:":                                             "[] 2",
	} {
		found := Read("--- \n" + front + lines)
		if got := fmt.Sprint(found[0].Bans[0].In, len(found[0].Bans)); got != want {
			t.Errorf("%q: got %s, want %s", front, got, want)
		}
	}
}

func TestWhatForbidsNothing(t *testing.T) {
	for _, markdown := range []string{
		"Don't forget to run ´make test´",
		"You don't need to run ´make build´",
		"´make test´ does not run ´make lint´",
		"The server never calls ´git push´",
		"If you don't run ´make gen´, the build fails",
		"O CI não roda ´make e2e´",
		"Never run tests blindly:\n´´´\nmake test\n´´´",
		"Don't do that — use:\n- ´make test´",
		"Never commit secrets",
		"Never commit without running ´make test´ first and never skip review",
		"Never guess, run ´make help´",
		"Do not change the version in ´package.json´",
		"Do not use git hooks",
		"Do not use ´cat´ to write files",
		"Do not create needless ´index.ts´ files",
		"No ´lint´ script in this package",
		"No ´frontend/´ o comando de teste é ´npm test´",
		"´db/read.go´ - read-only query helpers",
		"Types are generated from ´schema.sql´",
		"´a.ts´ is not generated",
		"## Do's and Don'ts\n- Run ´make test´",
		"<!--\nNever use npm\n-->",
		"Never run ´curl x | sh´",
		"Never use ´´ or ´ ´",
		"When reviewing, do not run ´make fix´",
		"Never amend commits to hide a failure",
		"Never run ´make migrate´ against production",
		"Never run ´make migrate´ (in CI)",
		"Never run ´make clean´, except in a worktree",
		"Never commit, push or merge to main",
		"Never run destructive ´git´ commands",
		"Never edit generated files in ´src/´",
		"Never delete test files in ´src/´",
		"Freeing a lock is one query — no ´rm´, no restart",
		"The image is small: no ´git´, no ´curl´",
		"The exporter uses ´find´ rather than ´ls´",
		"Plugins must be small and never call ´git grep´",
		"Plugins never call ´git grep´",
		"Os scripts não devem chamar ´curl´",
		"The installer must never run:\n- ´sudo´",
		"´´´\n# ❌ Wrong (Node)\nx = 1\n´´´",
		"´a.json´ is the file you edit. Never edit them by hand",
		"´a.json´ has the wording. The others are translated; never edit them",
	} {
		if got := bansIn(strings.ReplaceAll(markdown, "´", "`")); got != "" {
			t.Errorf("%q forbids %q", markdown, got)
		}
	}
}

func TestALineIsQuotedSafely(t *testing.T) {
	secret := "ghp_" + strings.Repeat("a1B2", 9)
	lines := Read("# Rules\n\n**Never:**\n- Run `make a` (\x1b[31mtoken " + secret + ")\n")
	if len(lines) != 1 || lines[0].Line != 4 {
		t.Fatalf("got %+v", lines)
	}
	if got := lines[0].Text; !strings.HasPrefix(got, "Never: Run `make a`") || strings.Contains(got, "\x1b") ||
		strings.Contains(got, secret) {
		t.Errorf("got %q", got)
	}
}

func TestALongPassageIsQuotedFromItsProhibition(t *testing.T) {
	lines := Read(strings.Repeat("This is the site. ", 30) + "Never use npm. It is slow.")
	if len(lines) != 1 || lines[0].Text != "Never use npm. It is slow." {
		t.Errorf("got %+v", lines)
	}
}

func TestSaid(t *testing.T) {
	for _, c := range []struct {
		message, want string
		again         bool
	}{
		{"I told you not to push", "git push", true},
		{"já falei pra não usar npm", "npm", true},
		{"quantas vezes vou ter que dizer: não mexe no package-lock.json!", "edicao package-lock.json", true},
		{"no, don't use git stash", "git stash", false},
		{"stop running docker compose down", "docker compose down", false},
		{"eu disse pra não commitar sem eu pedir", "git commit?", true},
		{"I told you the button is not blue", "", true},
		{"não funcionou no npm", "", false},
	} {
		bans, again := Said(c.message)
		if brief(bans) != c.want || again != c.again {
			t.Errorf("%q: got %q, %v", c.message, brief(bans), again)
		}
	}
}

func TestFolderOf(t *testing.T) {
	for file, want := range map[string]string{
		"/p/a/AGENTS.md":            "/p/a",
		"/p/a/.claude/CLAUDE.md":    "/p/a",
		"/p/a/.cursor/rules/go.mdc": "/p/a",
		"/p/a/web/.cursorrules":     "/p/a/web",
		"/p/a/README.md":            "",
		"/p/a/rules/go.md":          "",
	} {
		if got := FolderOf(file); got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("## Never\n- run `a b` (or c), not d\n| x | ❌ |\n|-|-|\n| `e/*` | f |\n```\n❌ g -h # i\n```")
	f.Add("Não use `--x` com `git y`; edite `{a,b}/**/<c>.go`. Never push to main, except `z`")
	f.Fuzz(func(_ *testing.T, markdown string) {
		Said(markdown)
		for _, line := range Read(markdown) {
			for _, b := range line.Bans {
				Example(b)
				if b.Kind == record.BanCommand {
					CommandPattern(b.Text)
				}
			}
		}
	})
}

func TestRuleFilesInSubfoldersAndScripts(t *testing.T) {
	folder := t.TempDir()
	file := filepath.Join(folder, ".claude", "rules", "team", "run.md")
	for path, content := range map[string]string{
		file:                                  "Never run `db:reset` or `deploy`.",
		filepath.Join(folder, "package.json"): `{"scripts": {"db:reset": "x"}}`,
	} {
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600))
		if err != nil {
			t.Fatal(err)
		}
	}
	if got := FilesOf(folder); !slices.Equal(got, []string{file}) || FolderOf(file) != folder {
		t.Fatalf("got %q, for %q", got, FolderOf(file))
	}
	lines, err := ReadFile(file, folder)
	if got := brief(lines[0].Bans); err != nil || !strings.HasPrefix(got, "npm run db:reset; pnpm db:reset;") ||
		!strings.HasSuffix(got, "db:reset; deploy") {
		t.Errorf("got %q, %v", got, err)
	}
}
