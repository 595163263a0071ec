package knowledge

import (
	"strings"
	"testing"

	"jardim/internal/model/record"
)

func TestOrBuiltIn(t *testing.T) {
	own := load(t)
	if OrBuiltIn(own) != own {
		t.Error("a base was replaced")
	}
	first := OrBuiltIn(nil)
	if first.Fingerprint != own.Fingerprint || OrBuiltIn(nil) != first {
		t.Error("nil did not give the built-in base, loaded once")
	}
}

const ownTrap = "[[armadilha]]\nid = 'x'\nremedio = 'r'\nalvo = 'teste'\n"

func TestUserFilesInWindows1252(t *testing.T) {
	const emissao = "emiss\xe3o"
	base, err := loadWith(t, "lexico.txt", "nota = "+emissao+"\n")
	if err != nil || base.Concept("emissao") != "nota" {
		t.Errorf("lexicon not read: %v", err)
	}
	base, err = loadWith(t, "degraus.txt", "sonda 5 = "+emissao+"\n")
	if err != nil || base.RungOf("a emissão") != record.Probe {
		t.Errorf("rung cues not read: %v", err)
	}
	base, err = loadWith(t, "armadilhas.toml", ownTrap+"pistas = ['abc']\ntitulo = '"+emissao+"'\n")
	if err != nil || base.Trap("x").TitleEN != "emissão" {
		t.Errorf("catalogue not read: %v", err)
	}
}

func TestTheUsersTrapComesFirst(t *testing.T) {
	const file = ownTrap + "titulo = 't'\ncomando = '^sobe'\nerros = ['(\\w+) already in use']"
	base, err := loadWith(t, "armadilhas.toml", file)
	if err != nil {
		t.Fatal(err)
	}
	if base.Fingerprint == load(t).Fingerprint {
		t.Error("the fingerprint did not change")
	}
	for command, want := range map[string]string{"sobe app": "x:address", "desce app": "porta-ocupada:"} {
		match, line := base.MatchError(command, "starting\nAddress already in use")
		if match.Key() != want || line != 1 {
			t.Errorf("%q: got %s on line %d, want %s on line 1", command, match.Key(), line, want)
		}
	}
}

func TestMatchProse(t *testing.T) {
	base := load(t)
	for _, c := range []struct{ problem, fix, want string }{
		{"logo borrado", "", ""},
		{"porta ocupada e git add -A", "", "porta-ocupada git-add-tudo"},
		{"git add -A e porta ocupada", "", "git-add-tudo porta-ocupada"},
		{"git add -A deu bash: jq: command not found", "", "programa-ausente git-add-tudo"},
		{"faltou uma imagem", "git add -A", ""},
		{"sobrou uma imagem", "nunca git add -A", "git-add-tudo"},
	} {
		var ids []string
		for _, match := range base.MatchProse(c.problem, c.fix) {
			ids = append(ids, match.Trap.ID)
		}
		if got := strings.Join(ids, " "); got != c.want {
			t.Errorf("%q, %q: got %q, want %q", c.problem, c.fix, got, c.want)
		}
	}
}

func TestOwnWords(t *testing.T) {
	for message, want := range map[string]string{
		"olha ```go\ncode\n```\nviu":          "olha \nviu",
		"$ make\nsome output\n\nviu":          "viu",
		"> citação\nviu":                      "viu",
		"    indented":                        "",
		"KeyError: id":                        "",
		"a.go:1:2: oops":                      "",
		"[warn] oops":                         "",
		"a = (b[1] + c[2]) * 3 / 4":           "",
		"[Image #1] torto":                    "[Image #1] torto",
		"http://localhost:3000 continua fora": "http://localhost:3000 continua fora",
	} {
		if got := withoutPasted(message); got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}
