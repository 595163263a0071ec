package crawl

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jardim/internal/config"
)

func TestWithheld(t *testing.T) {
	top := plant(t, "root/clientes/banco-farol/FALHAS.md", "root/blog/FALHAS.md", "root/velho/FALHAS.md")
	t.Setenv("HOME", top)
	folders := map[string]string{
		"banco-farol": filepath.Join(top, "root/clientes/banco-farol"), "blog": filepath.Join(top, "root/blog"),
		"importado": "",
	}
	layout := survey(t, top, config.Settings{Aliases: map[string]string{"velho": "blog"}})
	for entry, want := range map[string]string{
		"banco-farol/": "banco-farol", "BANCO-*": "banco-farol", "clientes": "banco-farol",
		"$HOME/root/clientes": "banco-farol", "~/root/clientes/*": "banco-farol", "root/clientes": "banco-farol",
		"velho": "blog", "~/root/velho": "blog", "importado": "importado",
		"banco_farol": "banco-farol?", "banco-faol": "banco-farol?", "banco_*": "banco-farol?", "loja": "?",
	} {
		projects, inexact := layout.Withheld([]string{entry}, folders)
		got := strings.Join(slices.Sorted(maps.Keys(projects)), " ") + strings.Repeat("?", len(inexact))
		if got != want {
			t.Errorf("%s: got %q, want %q", entry, got, want)
		}
	}
}
