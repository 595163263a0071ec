package extract

import (
	"strings"
	"testing"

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
		{"sobe app && desce app", "", "desce: recusado", "desce app", false},
		{"git add a && git push", "", "", "git push", false},
		{"sobe app && desce --Tudo=1", "tudo", "sobe: oops", "desce --Tudo=1", true},
		{"sobe app && rm a/*", "", "no matches found: a/*", "rm a/*", true},
	} {
		call, certain := culpritOf(shell.Parse(c.line).Calls(), c.subject, c.output)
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
