package extract

import (
	"strings"
	"testing"

	"jardim/internal/knowledge"
	"jardim/internal/read/shell"
)

func TestCulpritOf(t *testing.T) {
	for _, c := range []struct {
		line, subject, output string
		want                  string
		certain               bool
	}{
		{"A=1 sobe app", "", "", "A=1 sobe app", true},
		{"ls && sobe app | head", "", "", "sobe app", true},
		{"sobe app && desce app", "", "", "sobe app", false},
		{"sobe app && desce app", "", "desce: recusado", "desce app", true},
		{"git add a && git push", "", "", "git push", false},
		{"sobe app && desce --Tudo=1", "tudo", "unknown flag", "desce --Tudo=1", true},
		{"sobe app && rm a/*", "", "no matches found: a/*", "rm a/*", true},
		{"sobe app && cp a b", "", "cp: cannot stat 'a'", "cp a b", true},
		{"cd a && sobe app", "", "bash: line 1: cd: a: No such file or directory", "cd a", true},
		{"cd a && sobe app", "", "recusado", "sobe app", true},
		{"sobe app; timeout 5 desce app", "", "zsh: command not found: timeout", "timeout 5 desce app", true},
		{"sleep 5; sobe app", "", "Blocked: sleep 5 followed by: sobe app", "sleep 5", true},
		{"sobe app && echo pronto && desce app", "", "recusado\npronto", "desce app", true},
		{"sobe app; echo pronto && desce app", "", "recusado\npronto", "sobe app", false},
		{"sobe app 2>/dev/null; desce app", "", "recusado", "desce app", true},
		{"sobe app; python3 a.py", "", "KeyError: 1\nTraceback (most recent call last):", "python3 a.py", true},
		{"pwd && ls a", "", "the folder was deleted", "ls a", false},
		{"git switch a && git pull", "", "fatal: Not possible to fast-forward", "git pull", true},
		{"md5 a; git status", "", "fatal: unable to read", "git status", true},
		{"git commit -m a && git log -1", "", "fatal: failed to write commit object", "git commit -m a", true},
		{"git add a && git commit -m a", "", "fatal: Unable to create 'index.lock'", "git commit -m a", false},
		{"sobe a.yml && desce b.yml", "", "error: a.yml is empty", "sobe a.yml", true},
		{"sobe app && A=1 time desce", "", "(eval):1: parse error near `time'", "sobe app", false},
		{"sobe app > a/b.log", "", "bash: a/b.log: No such file or directory", "sobe app", false},
	} {
		call, certain := culpritOf(shell.Parse(c.line).Calls(), evidence{
			match: knowledge.Match{Subject: c.subject}, line: strings.Split(c.output, "\n")[0], output: c.output,
		})
		if got := callText(call); got != c.want || certain != c.certain {
			t.Errorf("%q with %q: got %q, certain %v", c.line, c.output, got, certain)
		}
	}
}

func TestRetry(t *testing.T) {
	const failure = "! sobe app --rapido => fatal: o cofre está trancado\n"
	for later, want := range map[string]string{
		"$ sobe app --lento":                               "sobe app --lento",
		"$ cd a && sobe app --rapido --forca":              "sobe app --rapido --forca",
		"$ sobe app --help":                                "",
		"$ sobe site --rapido":                             "",
		"! sobe app --lento":                               "",
		"$ sobe app --rapido\n$ sobe app --lento":          "",
		strings.Repeat("$ ls\n", 4) + "$ sobe app --lento": "sobe app --lento",
		strings.Repeat("$ ls\n", 5) + "$ sobe app --lento": "",
	} {
		if got := extracted(t, failure+later).Records[0].Retry; got != want {
			t.Errorf("%q: got %q, want %q", later, got, want)
		}
	}
}

func TestRetryDoesTheSameJob(t *testing.T) {
	const (
		pushed  = "! git push origin main => error: rejected\n$ git pull --rebase origin main"
		missing = "! sed -n 1p a/x.go => sed: a/x.go: No such file or directory\n"
	)
	for steps, want := range map[string]string{
		pushed + " && git push origin main": "",
		pushed:                              "",
		"! sobe tudo agora a => fatal: o cofre fechou\n$ sobe tudo agora outro":           "",
		"! sobe tudo agora velho => fatal: 'velho' sumiu\n$ sobe tudo agora outro":        "sobe tudo agora outro",
		missing + "$ sed -n 1p a/other.go":                                                "",
		missing + "$ sed -n 1p lib/x.go => package x":                                     "sed -n 1p lib/x.go",
		missing + "$ sed -n 1p lib/x.go":                                                  "",
		"! sobe app --a --b => fatal: o cofre fechou\n$ sobe app --a | head":              "",
		"! prova tudo --so a => fatal: --so falhou\n$ prova tudo --so b => no tests ran":  "",
		"! prova tudo agora => fatal: o cofre fechou\n$ prova tudo agora --dry-run => ok": "",
		"! abre o caso 41 => fatal: 41 sumiu\n$ abre o caso 42 => ok":                     "",
		"! sobe app --a => fatal: o cofre fechou\n$ sobe app --b || true":                 "",
	} {
		if got := extracted(t, steps).Records[0].Retry; got != want {
			t.Errorf("%q: got %q, want %q", steps, got, want)
		}
	}
}

func TestAGuessIsNotShownAsTheCulprit(t *testing.T) {
	r := extracted(t, "! sobe app && desce app => fatal: o cofre fechou\n$ sobe app --forca").Records[0]
	if r.Culprit != "" || r.Retry != "" || r.Command != "sobe app && desce app" {
		t.Errorf("got %+v", r)
	}
}

func TestNearlySame(t *testing.T) {
	for _, c := range []struct {
		before, after string
		want          bool
	}{
		{"python a.py", "python3 a.py", true},
		{"make biuld", "make clean", false},
		{"make instal", "make install", true},
		{"cat notes", "cat docs/notes", true},
		{"a b c one", "a b c two", true},
		{"a b", "a b 1 2 3 4", true},
		{"a b", "a b 1 2 3 4 5", false},
		{"a b c 1 2", "a b c 3", true},
		{"a b c 1 2", "a b c 3 4", false},
		{"a b", "a b --version", false},
	} {
		if got := nearlySame(strings.Fields(c.before), strings.Fields(c.after)); got != c.want {
			t.Errorf("%q and %q: %v", c.before, c.after, got)
		}
	}
}
