package extract

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jardim/internal/agent/transcript"
	"jardim/internal/dev/synth"
	"jardim/internal/model/record"
)

func script(steps string) string { return synth.Script("2026-01-01 /p\n> faz\n" + steps) }

func save(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// saved reads content as the transcript of this name.
func saved(t *testing.T, name, content string) *record.Source {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	save(t, path, content)
	src, _, err := Transcript(path, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return src
}

func extracted(t *testing.T, steps string) *record.Source {
	t.Helper()
	return saved(t, "s.jsonl", script(steps))
}

func TestErrorsAreClassed(t *testing.T) {
	for steps, want := range map[string]record.Record{
		"! rg x docs": {
			Class: record.Noise, Problem: "exit 1",
		},
		"! git diff --quiet; diff a b => a and b differ": {
			Class: record.Noise, Problem: "a and b differ",
		},
		`! go test => ok\n--- FAIL: TestA (0.1s)\nFAIL`: {
			Class: record.Work, Problem: "--- FAIL: TestA (0.1s)",
		},
		`! go test => --- FAIL: TestA (0.1s)\nlisten tcp :0: bind: operation not permitted`: {
			Class: record.Habit, Problem: "listen tcp :0: bind: operation not permitted",
		},
		`! python3 a.py => Traceback (most recent call last):\n  raise Error\nKeyError: 'id'`: {
			Class: record.Unclear, Problem: "KeyError: 'id'",
		},
		"! cd a && jq . b => \x1b[31mbash: jq: command not found\x1b[0m\n$ ls\n$ ~/bin/jq . b => {}": {
			Class: record.Habit, Problem: "bash: jq: command not found", Retry: "~/bin/jq . b",
		},
		"! sobe app => fatal: cofre trancado\n$ abre cofre\n$ sobe app": {
			Class: record.Unclear, Problem: "fatal: cofre trancado",
		},
	} {
		got := extracted(t, steps).Records[0]
		if got.Class != want.Class || got.Problem != want.Problem || got.Retry != want.Retry {
			t.Errorf("%q: got %s %q %q", steps, got.Class, got.Problem, got.Retry)
		}
	}
}

func TestSignatures(t *testing.T) {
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
		records := extracted(t, "! a => "+c.a+"\n! b => "+c.b).Records
		if same := records[0].Signature == records[1].Signature; same != c.same {
			t.Errorf("%q and %q", records[0].Signature, records[1].Signature)
		}
	}
}

func TestDeviationsOnlyBeyondDoubt(t *testing.T) {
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
		for _, r := range extracted(t, steps).Records {
			if r.Kind == record.Deviation {
				got += r.Signature
			}
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", steps, got, want)
		}
	}
}

func TestWhatIsKeptOfAMessage(t *testing.T) {
	long := "começo " + strings.Repeat("meio ", 300) + "e nunca pule o fim"
	const pasted = "< feito\n> veja\\n$ make\\nlog colado\n> Traceback (most recent call last):\n"
	src := extracted(t, pasted+"< ok\n> tá errado\n> "+long)
	var typed, corrections []string
	for _, step := range src.Steps {
		typed, corrections = append(typed, step.Typed), append(corrections, step.Text)
	}
	cut := typed[len(typed)-1]
	got := strings.Join(typed[:len(typed)-1], "|") + " " + strings.Join(corrections, "|")
	if got != "faz|veja||tá errado |||tá errado|" {
		t.Errorf("kept %q", got)
	}
	if len(cut) > 610 || !strings.HasPrefix(cut, "começo meio") || !strings.HasSuffix(cut, "meio e nunca pule o fim") {
		t.Errorf("kept %q", cut)
	}
}

func TestClassOfEachKindOfFailure(t *testing.T) {
	for steps, want := range map[string]record.Class{
		"! cat a | head":   record.Noise,
		"! git grep zebra": record.Noise,
		"! ls a => ls: cannot access 'a': No such file or directory": record.Noise,
		"! which zebra => which: no zebra in (/bin)":                 record.Noise,
		"! diff a b => > Address already in use":                     record.Noise,
		"! sobe app => Address already in use":                       record.Habit,
		"! git merge x => CONFLICT (content): Merge conflict in a":   record.Work,
		"! python3 a.py => nada a fazer":                             record.Work,
		"! ./sobe.sh":                                                record.Work,
		"! git push => fatal: o cofre está trancado":                 record.Unclear,
	} {
		if got := extracted(t, steps).Records[0].Class; got != want {
			t.Errorf("%q: got %s, want %s", steps, got, want)
		}
	}
}

func TestAShortMessageIsSignedWithItsCommand(t *testing.T) {
	for steps, want := range map[string]string{
		"! sobe app prod agora => fatal: trancado":   "sobe app prod: ",
		"! sobe --tudo app => fatal: trancado":       "sobe app: ",
		"! sobe app => fatal: o cofre está trancado": "fatal",
	} {
		if got := extracted(t, steps).Records[0].Signature; !strings.HasPrefix(got, want) {
			t.Errorf("%q: %q does not begin with %q", steps, got, want)
		}
	}
}

func TestRecordsOfAnOlderVersionAreRedactedAgain(t *testing.T) {
	src := extracted(t, "! sobe app => fatal: trancado")
	src.Reader = Version - 1
	src.Steps[1].Text = "TOKEN=abc123 sobe app"
	Derive(src, nil)
	if len(src.Records) != 1 || strings.Contains(src.Records[0].Command, "abc123") {
		t.Errorf("got %+v", src.Records)
	}
}

func TestAGenericErrorOfTheProjectsOwnCodeIsWork(t *testing.T) {
	const missing = "cat: a.txt: No such file or directory"
	for steps, want := range map[string]record.Class{
		"! sobe $(cat a.txt) => " + missing: record.Habit,
		"! go run . => " + missing:          record.Work,
	} {
		if got := extracted(t, steps).Records[0].Class; got != want {
			t.Errorf("%q: got %s, want %s", steps, got, want)
		}
	}
}

func TestJardimsOwnCallsAndSkillAreNoEvidence(t *testing.T) {
	src := extracted(t, "! jardim ganchos propor => jardim: padrao: invalid pattern\n"+
		"$ ~/go/bin/jardim buscar jq | head => bash: jq: command not found\n"+
		"> não, nunca faça isso "+transcript.SkillMark+" -->\n"+
		"! cat jardim => cat: jardim: No such file or directory")
	if len(src.Records) != 1 || src.Records[0].Command != "cat jardim" {
		t.Errorf("got %+v", src.Records)
	}
}
