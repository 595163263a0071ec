package extract

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jardim/internal/dev/synth"
	"jardim/internal/knowledge"
	"jardim/internal/model/record"
	"jardim/internal/model/source"
)

func extracted(t *testing.T, base *knowledge.Base, steps string) *source.Source {
	t.Helper()
	path := filepath.Join(t.TempDir(), "s.jsonl")
	if err := os.WriteFile(path, []byte(synth.Script("2026-01-01 /p\n> faz\n"+steps)), 0o600); err != nil {
		t.Fatal(err)
	}
	src, _, err := Transcript(path, nil, base)
	if err != nil {
		t.Fatal(err)
	}
	return src
}

func builtIn(t *testing.T) *knowledge.Base {
	t.Helper()
	base, err := knowledge.Load("")
	if err != nil {
		t.Fatal(err)
	}
	return base
}

func TestErrorsAreClassed(t *testing.T) {
	base := builtIn(t)
	for steps, want := range map[string]record.Record{
		"! rg x docs": {Class: record.Noise, Problem: "exit 1"},
		"! git diff --quiet; diff a b => a and b differ":                                       {Class: record.Noise, Problem: "a and b differ"},
		`! go test => ok\n--- FAIL: TestA (0.1s)\nFAIL`:                                        {Class: record.Work, Problem: "--- FAIL: TestA (0.1s)"},
		`! go test => --- FAIL: TestA (0.1s)\nlisten tcp :0: bind: operation not permitted`:    {Class: record.Habit, Problem: "listen tcp :0: bind: operation not permitted"},
		`! python3 a.py => Traceback (most recent call last):\n  raise Error\nKeyError: 'id'`:  {Class: record.Unclear, Problem: "KeyError: 'id'"},
		"! cd a && jq . b => \x1b[31mbash: jq: command not found\x1b[0m\n$ ls\n$ ~/bin/jq . b": {Class: record.Habit, Problem: "bash: jq: command not found", Retry: "~/bin/jq . b"},
		"! sobe app => fatal: cofre trancado\n$ abre cofre\n$ sobe app":                        {Class: record.Unclear, Problem: "fatal: cofre trancado"},
	} {
		got := extracted(t, base, steps).Records[0]
		if got.Class != want.Class || got.Problem != want.Problem || got.Retry != want.Retry {
			t.Errorf("%q: got %s %q %q", steps, got.Class, got.Problem, got.Retry)
		}
	}
}

func TestSignatures(t *testing.T) {
	base := builtIn(t)
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"fatal: lock /a/b held by pid 12 at host:80", "[task] fatal: lock /c held by pid 3456 at host:9090", true},
		{"error: job 9fceb02d0a expired after 5s", "error: job 123e4567-e89b-12d3 expired after 1.5s", true},
		{"bash: jq: command not found", "zsh:1: command not found: jq", true},
		{"bash: jq: command not found", "bash: yq: command not found", false},
		{"--- FAIL: TestSum1 (0.1s)", "--- FAIL: TestSum2 (0.1s)", false},
		{"FAILED t/test_a.py::test_x - assert 1 == 2", "FAILED t/test_a.py::test_y - assert 1 == 2", false},
		{"error: server said 401 today", "error: server said 404 today", false},
	} {
		records := extracted(t, base, "! a => "+c.a+"\n! b => "+c.b).Records
		if same := records[0].Signature == records[1].Signature; same != c.same {
			t.Errorf("%q and %q", records[0].Signature, records[1].Signature)
		}
	}
}

func TestDeviationsOnlyBeyondDoubt(t *testing.T) {
	base := builtIn(t)
	for steps, want := range map[string]string{
		"e a.py\n< pronto":                              record.NeverRun,
		"e a.go\n! go test => --- FAIL: TestA (0s)":     record.LeftRed,
		"! go test => --- FAIL: TestA (0s)":             "",
		"e a.py\n$ ferramenta-da-casa":                  "",
		"e a.py\n$ git commit -am x":                    "",
		"e a.py\n> [Request interrupted by user]":       "",
		"! go vet => a.go:1:2: x\ne a.go\n$ go vet":     "",
		"e a.go\n! go test => bash: go: not found here": "",
	} {
		got := ""
		for _, r := range extracted(t, base, steps).Records {
			if r.Kind == record.Deviation {
				got += r.Signature
			}
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", steps, got, want)
		}
	}
}

func TestOnlyCorrectionsKeepTheirWords(t *testing.T) {
	src := extracted(t, builtIn(t), "< feito\n> agora um assunto pessoal\n< ok\n> tá errado")
	var kept []string
	for _, step := range src.Steps {
		kept = append(kept, step.Text)
	}
	if got := strings.Join(kept, "|"); got != "||tá errado" {
		t.Errorf("kept %q", got)
	}
}

// A transcript that grew is not read again: damage to its middle goes unseen.
func TestGrowthIsReadFromWhereItStopped(t *testing.T) {
	base := builtIn(t)
	padding := strings.Repeat("< "+strings.Repeat("a", 1000)+"\n", 2*edgeBytes/1000)
	before := extracted(t, base, padding+"$ meio\n"+padding)
	grown := strings.Replace(synth.Script("2026-01-01 /p\n> faz\n"+padding+"$ meio\n"+padding+"$ novo"), "meio", "MEIO", 1)
	if err := os.WriteFile(before.Path, []byte(grown), 0o600); err != nil {
		t.Fatal(err)
	}
	after, grew, err := Transcript(before.Path, before, base)
	if err != nil || !grew || len(after.Steps) != 3 || after.Steps[1].Text != "meio" || after.Steps[2].Text != "novo" {
		t.Errorf("grew %v, %v: %+v", grew, err, after)
	}
}
