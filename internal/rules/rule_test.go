package rules

import (
	"slices"
	"strings"
	"testing"

	"jardim/internal/model/protection"
)

func TestParseAction(t *testing.T) {
	for name, want := range map[string]protection.Action{
		"": protection.Block, "BLOCK": protection.Block, "ask": protection.Ask,
		"avisar": protection.Warn, "permitir": "",
	} {
		got, err := protection.ParseAction(name)
		if got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v", name, got, err)
		}
	}
}

func TestWatches(t *testing.T) {
	for _, c := range []struct {
		listed, tool string
		want         bool
	}{
		{"", "Bash", true},
		{"", "Edit", false},
		{"*", "Read", true},
		{"edit|Write, Read", "Edit", true},
		{"edit|Write, Read", "Read", true},
		{"Edit", "MultiEdit", true},
		{"Read", "Edit", false},
	} {
		if got := Compile((protection.Rule{Tool: c.listed})).watches(c.tool); got != c.want {
			t.Errorf("%q watches %s: got %v", c.listed, c.tool, got)
		}
	}
}

func TestInScope(t *testing.T) {
	for _, c := range []struct {
		project, cwd string
		want         bool
	}{
		{"loja", "/p/loja", true},
		{"loja", "/p/loja/api", true},
		{"loja", "/p/loja2", false},
		{"loja", "/p/minha-loja", false},
		{"~/p/loja/", "/home/eu/p/loja", true},
		{`C:\p\loja`, `C:\p\loja\api`, true},
		{"/q/loja", "/p/loja", false},
	} {
		rule := protection.Rule{Projects: []string{"other", c.project}}
		if got := Compile(rule).InScope(c.cwd); got != c.want {
			t.Errorf("%s in %s: got %v", c.project, c.cwd, got)
		}
	}
}

func TestHints(t *testing.T) {
	for source, want := range map[string][]string{
		`git push`:     {"push"},
		`npm ci|yarn`:  {"npm", "yarn"},
		`npm ci| && `:  nil,
		`(?i)git push`: nil,
	} {
		if got := Compile((protection.Rule{Pattern: source})).Hints(); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestCheck(t *testing.T) {
	must := func(example string) protection.Examples { return protection.Examples{Match: []string{example}} }
	mustNot := func(example string) protection.Examples { return protection.Examples{Pass: []string{example}} }
	for _, c := range []struct {
		rule protection.Rule
		want string // how the error starts
	}{
		{builtIn().Rule, ""},
		{protection.Rule{Pattern: "^rm", Projects: []string{"loja"}, Examples: must("quiet rm a")}, ""},
		{protection.Rule{Tool: "Edit|Write", Pattern: `^dist/`, Examples: must("dist/a b")}, ""},
		{protection.Rule{Pattern: "rm", Except: "-i", Examples: mustNot("rm -i a")}, ""},
		{protection.Rule{}, "it has no padrao"},
		{protection.Rule{Pattern: "("}, "padrao: "},
		{protection.Rule{Pattern: "rm", Except: "("}, "exceto: "},
		{protection.Rule{Pattern: "rm", Examples: must("echo rm")}, `it does not match its example "echo rm"`},
		{protection.Rule{Pattern: "rm", Examples: mustNot("rm a")}, `it matches its counter-example "rm a"`},
	} {
		got := ""
		if err := Compile(c.rule).Check([]string{"quiet"}); err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: got %q, want %q", c.rule.Pattern, got, c.want)
		}
	}
}
