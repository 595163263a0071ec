package group

import (
	"testing"

	"jardim/internal/model/record"
)

func TestFixIn(t *testing.T) {
	for fix, want := range map[string]string{
		"":                              "",
		"The cache broke!":              "",
		"a chave estava vencida":        "",
		"because the token had expired": "",
		"Causa: chave vencida":          "",
		"Causa: chave vencida. Correção: renovar": "renovar",
		"the path was relative; use `a; b`":       "use `a; b`",
		"limite (10) < total (12): paginar":       "paginar",
		"Fix: pin the version":                    "pin the version",
		"conferir se a porta estava livre":        "conferir se a porta estava livre",
		"the flag was removed":                    "the flag was removed",
		"`a < b` no filtro: sem ordenar":          "`a < b` no filtro: sem ordenar",
		"timeout maior; era 5 s":                  "timeout maior; era 5 s",
	} {
		if got := FixIn(&record.Record{Problem: "the cache broke", Fix: fix}); got != want {
			t.Errorf("%q: got %q, want %q", fix, got, want)
		}
	}
}

func TestOwnFixPassesOverAStrongerDiagnosis(t *testing.T) {
	useful := &record.Record{Fix: "renew the key"}
	g := &Group{Records: []*record.Record{useful, {Fix: "the test was stale", Rung: record.Test}}}
	if lesson, fix := g.OwnFix(); lesson != useful || fix != useful.Fix {
		t.Errorf("got %q", fix)
	}
}

func TestOrdersAndDescriptions(t *testing.T) {
	for fix, want := range map[string][2]bool{
		"conferir a porta": {true}, "reseal the crate": {true}, "see who holds it": {true}, "`sort -u` first": {true},
		"fila em lote menor": {}, "moved the tests": {}, "trocada a porta": {}, "": {},
		"`cut.py` trims each phrase": {false, true}, "o leitor pula o rodapé": {false, true},
	} {
		if got := [2]bool{IsOrder(fix), IsDescription(fix)}; got != want {
			t.Errorf("%q: got %v", fix, got)
		}
	}
}

func TestGist(t *testing.T) {
	for fix, want := range map[string]string{
		"Removed the flag. Use `a. b` now":               "Use `a. b` now",
		"Check it: if (x) { — Always check for null":     "Always check for null",
		"Wait for it. Then look at each of its logs too": "Wait for it.",
		"run it again; worked at once":                   "run it again",
		"usar o lote; entrada menor":                     "usar o lote; entrada menor",
		"Added a guard":                                  "",
	} {
		if got := Gist(fix, 30); got != want {
			t.Errorf("%q: got %q", fix, got)
		}
	}
}
