package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestManualExamples saves the manual's sample files as a user would, and runs with them.
func TestManualExamples(t *testing.T) {
	isolate(t)
	home := os.Getenv("HOME")
	t.Setenv("XDG_CONFIG_HOME", home)
	save := func(name, content string) {
		path := filepath.Join(home, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"config.toml", "lexico.txt", "degraus.txt", "correcoes.txt", "armadilhas.toml"} {
		save("jardim/"+name, sample(t, "customising.md", name))
	}
	save("jardim/ganchos.json", sample(t, "rules.md", "Rule format"))
	save("projetos/loja-velha/ERROS.md", "- fiz o deploy direto de novo (2026-12-01)\n")
	const repeat = "| 2026-12-09 | deploy sem o script | preflight | prompt |\n"
	save("projetos/blog/FALHAS.md", sample(t, "guia.md", "Como anotar uma falha")+repeat)

	for command, want := range map[string][]string{
		"run --completo --sem-sessoes --saida -": {
			"Deploy direto, sem o script — 2× em 2 projetos · texto → gancho",
			"[loja/ERROS.md:1]",
			"aprovar deploy-direto",
		},
		"ganchos testar": {"git-add-tudo"},
	} {
		var stdout, stderr strings.Builder
		code := execute(strings.Fields(command), nil, &stdout, &stderr)
		if code != 0 || strings.Contains(stderr.String(), "warning") {
			t.Errorf("%s: exit %d: %s", command, code, &stderr)
		}
		for _, text := range want {
			if !strings.Contains(stdout.String(), text) {
				t.Errorf("%s: no %q in\n%s", command, text, &stdout)
			}
		}
	}
}

// TestTheGuideFixesTheDemosSkippedStep runs the guide's own commands.
func TestTheGuideFixesTheDemosSkippedStep(t *testing.T) {
	isolate(t)
	projects := t.TempDir()
	if err := os.CopyFS(projects, os.DirFS("../../testdata/demo/projetos")); err != nil {
		t.Fatal(err)
	}
	// The jardim on PATH is this test's own binary; see TestMain.
	guide := exec.CommandContext(t.Context(), "sh", "-ec", sample(t, "guia.md", "Consertar de vez"))
	guide.Dir = projects
	said, err := guide.CombinedOutput()
	steps := regexp.MustCompile(`(?s)gerar sozinha.*vermelho, como.*provado, no degrau arquitetura.*aberto em blog`)
	if err != nil || !steps.Match(said) {
		t.Fatalf("%v:\n%s", err, said)
	}
	var groups []struct{ Degrau, Teste string }
	decode(t, "grupos mostrar gf1c1b81f --json", &groups)
	if got := fmt.Sprint(groups); got != "[{arquitetura provado}]" {
		t.Errorf("got %s", got)
	}
}

// sample returns the first block of code under a heading of the manual.
func sample(t *testing.T, page, heading string) string {
	t.Helper()
	manual, err := os.ReadFile("../../docs/" + page)
	_, section, _ := strings.Cut(string(manual), "\n## "+heading+"\n")
	block := regexp.MustCompile("(?s)```\\w+\n(.*?)```").FindStringSubmatch(section)
	if block == nil {
		t.Fatalf("%s has no sample under %q: %v", page, heading, err)
	}
	return block[1]
}
