package team

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"jardim/internal/base/fsx"
	"jardim/internal/base/say"
	"jardim/internal/model/protection"
	"jardim/internal/rules"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func checkoutWith(t *testing.T, content string) string {
	t.Helper()
	checkout := filepath.Join(fsx.Real(t.TempDir()), "my.shop")
	must(t, os.MkdirAll(filepath.Join(checkout, ".git"), 0o700))
	must(t, fsx.Write(PathIn(checkout), []byte(content), fsx.Shared))
	return checkout
}

func TestAnEntryThatCannotActWholeIsSkippedAndNamed(t *testing.T) {
	for entry, want := range map[string]string{
		`{"id": "b", "padrao": "x", "acao": "adiar"}`:                      `rule b: acao "adiar"`,
		`{"id": "b", "padrao": "x", "se": {"ramo": "a", "lua": "nova"}}`:   `rule b: se: "lua"`,
		`{"id": "b", "quando": "meio"}`:                                    "rule b: quando must be",
		`{"id": "b", "padrao": "x", "exemplos": {"casa": ["y"]}}`:          "rule b: it does not match",
		`{"id": "a", "padrao": "y"}`:                                       "rule a: an earlier rule",
		`{"id": "pkill-f", "ativo": false}`:                                "rule pkill-f: a repository cannot switch",
		`{"padrao": "x"}`:                                                  "it needs an id",
		`{"id": "b", "padrao": "x", "pastas": ["../b"]}`:                   "from the repository's root",
		`{"id": "b", "padrao": "x", "se": {"sonda": "\u001b]; x \u0007"}}`: "invisible character",
		`{"portao": "voto"}`:                                               `gate voto: "voto" is not a gate`,
		`{"portao": "teste"}`:                                              "needs the project's check",
		`{"portao": "execucao", "projeto": "/"}`:                           "from the repository's root",
		`{"portao": "teste", "comando": "make\u202e"}`:                     "invisible character",
	} {
		shared, err := Read(checkoutWith(t, `[{"id": "a", "padrao": "x"},`+"\n"+entry+"]"))
		must(t, err)
		if len(shared.Rules) != 1 || len(shared.Gates) != 0 || len(shared.Skipped) != 1 ||
			shared.Skipped[0].Line != 2 || !strings.Contains(shared.Skipped[0].Message, want) {
			t.Errorf("%s: got %+v", entry, shared)
		}
	}
}

func TestAFileThatCannotBeUsedIsRefusedWhole(t *testing.T) {
	for content, want := range map[string]string{
		"[\n{\"id\": \"a\",}]":           "ganchos.json:2: not valid JSON",
		`{"id": "a"}`:                    "ganchos.json:1: not a JSON list",
		strings.Repeat(" ", sizeLimit+1): "at most 1 MB",
	} {
		checkout := checkoutWith(t, content)
		_, readErr := Read(checkout)
		for _, err := range []error{readErr, Write(checkout, Version{})} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%.20q: %v", content, err)
			}
		}
	}
}

func TestALinkOutOfTheRepositoryIsNotFollowed(t *testing.T) {
	checkout, outside := checkoutWith(t, ""), filepath.Join(t.TempDir(), "ganchos.json")
	must(t, os.WriteFile(outside, []byte("[]"), 0o600))
	must(t, os.Remove(PathIn(checkout)))
	must(t, os.Symlink(outside, PathIn(checkout)))
	if err := Write(checkout, Version{}); err == nil || !strings.Contains(err.Error(), "link leads outside") {
		t.Errorf("got %v", err)
	}
}

func TestAFileAsPeopleSaveItIsTheSameVersion(t *testing.T) {
	const clean = "[\n{\"id\": \"a\", \"padrao\": \"x\", \"mensagem\": \"não\"}\n]\n"
	want, _ := Read(checkoutWith(t, clean))
	got, err := Read(checkoutWith(t, "\ufeff"+strings.ReplaceAll(clean, "\n", "\r\n")))
	if err != nil || got.Digest != want.Digest || len(got.Rules) != 1 || got.Rules[0].Message != "não" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestExportLeavesOutThisMachineAndOtherProjects(t *testing.T) {
	checkout := checkoutWith(t, `[{"id": "z", "padrao": "x", "nota": "kept"}]`)
	e := Export{Repository: checkout, Home: "/home/ana"}
	must(t, e.AddGate(protection.Gate{Kind: "teste", Project: checkout + "/api", Command: checkout + "/api/check"}))
	must(t, e.AddGate(protection.Gate{Kind: "execucao", Project: "/home/ana/blog"}))
	must(t, e.AddRule(rules.Compile(protection.Rule{
		ID: "gen", Tool: "Edit", Pattern: regexp.QuoteMeta(checkout) + `\/api/gen/`,
		Message: "Run make. (Learned in blog/FALHAS.md:3: it broke.)", Origin: "blog", Group: "g1",
		Projects: []string{checkout + "/api", "/srv/blog"}, Learned: []string{"blog"},
		Examples: protection.Examples{Match: []string{checkout + "/api/gen/a"}, Pass: []string{"/srv/blog/gen/a"}},
	})))
	must(t, Write(checkout, e.Version))
	written, _ := os.ReadFile(PathIn(checkout))
	const want = `[ { "id": "gen", "padrao": "^api/gen/", "mensagem": "Run make.", "pastas": [ "api" ], ` +
		`"exemplos": { "casa": [ "api/gen/a" ] }, "ferramenta": "Edit" }, ` +
		`{ "id": "z", "padrao": "x", "nota": "kept" }, { "portao": "teste", "comando": "./check", "projeto": "api" } ]`
	if got := strings.Join(strings.Fields(string(written)), " "); got != want {
		t.Errorf("got %s", got)
	}
	must(t, Write(checkout, e.Version))
	if again, _ := os.ReadFile(PathIn(checkout)); string(again) != string(written) {
		t.Errorf("a second write changed it to %s", again)
	}
}

func TestExportRefusesWhatItCannotMakePortable(t *testing.T) {
	e := Export{Repository: checkoutWith(t, ""), Home: "/home/ana.b"}
	for want, rule := range map[string]protection.Rule{
		"other projects":  {Projects: []string{"blog"}},
		"of this machine": {Except: `/home/ana\.b/tmp`},
		"like a secret":   {Message: "use TOKEN=ghp_" + strings.Repeat("aB3x", 9)},
	} {
		rule.ID, rule.Pattern = "a", "x"
		if err := e.AddRule(rules.Compile(rule)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", want, err)
		}
	}
}

func TestChangesShowOnlyTheDifference(t *testing.T) {
	read := func(content string) Version {
		shared, err := Read(checkoutWith(t, content))
		must(t, err)
		return shared.Version
	}
	old := read(`[{"id": "same", "padrao": "a", "se": {"sonda": "x"}}, {"id": "edited", "padrao": "b"},
		{"id": "gone", "padrao": "c"}, {"portao": "execucao"}]`)
	now := read(`[{"id": "new", "padrao": "d", "acao": "trocar", "por": "e"}, {"id": "edited", "padrao": "bb"},
		{"se": {"sonda": "x"}, "padrao": "a", "id": "same", "origem": "o"}]`)
	var heads []string
	for _, line := range Changes(old, now, "/r", say.English) {
		head, _, _ := strings.Cut(strings.TrimSpace(line), ": ")
		heads = append(heads, head)
	}
	if got := strings.Join(heads, ", "); got != "+ new, ~ edited, Before, - gone, - portao:execucao, Take care" {
		t.Errorf("got %s", got)
	}
}
