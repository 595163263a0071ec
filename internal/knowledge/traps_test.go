package knowledge

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jardim/internal/model/record"
)

func load(t *testing.T) *Base {
	t.Helper()
	base, err := Load("")
	if err != nil {
		t.Fatal(err)
	}
	return base
}

func TestCatalogueExamples(t *testing.T) {
	base := load(t)
	if len(base.Traps) < 60 {
		t.Errorf("the catalogue has %d traps, want 60 or more", len(base.Traps))
	}
	for i, trap := range base.Traps {
		if _, err := base.detectors[i].check(); err != nil {
			t.Errorf("%s: %v", trap.ID, err)
		}
		translated := trap.TitleEN != trap.Title && trap.RemedyEN != trap.Remedy
		if len(trap.Matches) == 0 || len(trap.Misses) == 0 || !translated {
			t.Errorf("%s needs both kinds of example and both languages", trap.ID)
		}
		for _, example := range trap.Matches {
			if winner := base.matchExample(example); winner != nil && winner != trap {
				t.Errorf("%s loses its example %q to %s", trap.ID, example, winner.ID)
			}
		}
	}
}

func TestRungOf(t *testing.T) {
	base := load(t)
	for fix, want := range map[string]record.Rung{
		"":                                 record.Text,
		"usar o outro endereço":            record.Text,
		"conferir o saldo antes de enviar": record.Checklist,
		"added a regression test for the empty cart": record.Test,
		"healthcheck a cada minuto":                  record.Probe,
		"hook PreToolUse que bloqueia o comando":     record.Hook,
		"flock em volta da gravação":                 record.Architecture,
	} {
		if got := base.RungOf(fix); got != want {
			t.Errorf("RungOf(%q) = %s, want %s", fix, got, want)
		}
	}
}

func TestTargetFollowsTheKit(t *testing.T) {
	base := load(t)
	for prose, want := range map[string]record.Rung{
		"killall derrubou o editor":                record.Hook,
		"esqueci de gerar as miniaturas":           record.Architecture,
		"conferir o formato antes de importar":     record.Probe,
		"descrição passou do limite de 160 letras": record.Test,
	} {
		var votes Votes
		base.VoteTarget(&votes, prose)
		if got, _ := votes.Winner(); got != want {
			t.Errorf("target of %q = %s, want %s", prose, got, want)
		}
	}
}

func loadWith(t *testing.T, name, content string) (*Base, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(dir)
}

func TestUserFilesOverride(t *testing.T) {
	base, err := loadWith(t, "lexico.txt", "\ufeffnota = NFe, danfe* travou\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for word, want := range map[string]string{"danfes": "nota", "travou": "nota", "hung": "travar"} {
		if got := base.Concept(word); got != want {
			t.Errorf("the concept of %q is %q, want %q", word, got, want)
		}
	}
	base, err = loadWith(t, "degraus.txt", "sonda 5 = vigia*\n")
	if err != nil || base.RungOf("o vigia olha") != record.Probe {
		t.Errorf("rung cues not extended: %v", err)
	}
	base, err = loadWith(t, "armadilhas.toml", "[[armadilha]]\nid = 'cors'\ndesligada = true\n"+
		"[[armadilha]]\nid = 'sefaz'\ntitulo = 't'\nremedio = 'r'\nalvo = 'teste'\nerros = ['Rejeicao 539']\n")
	if err != nil || base.Trap("cors") != nil || base.matchExample("Rejeição 539") != base.Trap("sefaz") {
		t.Errorf("catalogue not overridden: %v", err)
	}
}

func TestUserFileFaultsArePlaced(t *testing.T) {
	const head = "[[armadilha]]\nid = 'x'\ntitulo = 't'\nremedio = 'r'\n"
	for _, c := range []struct{ file, content, want string }{
		{"lexico.txt", "# c\nsem igual\n", "lexico.txt:2: expected CONCEPT = WORDS"},
		{"degraus.txt", "muro 2 = a\n", `degraus.txt:1: "muro" is not a rung`},
		{"degraus.txt", "teste x = a\n", `degraus.txt:1: the weight "x"`},
		{"armadilhas.toml", head + "alvo = 'teste'\nerros = ['(a']\n",
			`armadilhas.toml:6: trap "x": error parsing regexp`},
		{"armadilhas.toml", head + "alvo = 'topo'\npistas = ['a']\n", "armadilhas.toml:5:"},
		{"armadilhas.toml", head + "cor = 1\n", "armadilhas.toml:5: unknown key"},
		{"armadilhas.toml", head + "alvo = 'teste'\npistas = ['abc']\nsim = ['outro']\n",
			"armadilhas.toml:7: trap \"x\": it does not match"},
	} {
		if _, err := loadWith(t, c.file, c.content); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.content, err, c.want)
		}
	}
}
