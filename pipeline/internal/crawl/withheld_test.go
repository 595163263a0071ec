package crawl

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jardim/internal/setup/config"
)

func TestWithheld(t *testing.T) {
	top := plant(t, "root/clientes/banco-aurora/FALHAS.md", "root/blog/FALHAS.md", "root/velho/FALHAS.md")
	t.Setenv("HOME", top)
	folders := map[string]string{
		"banco-aurora": filepath.Join(top, "root/clientes/banco-aurora"), "blog": filepath.Join(top, "root/blog"),
		"importado": "",
	}
	terrain := survey(top, config.Settings{Aliases: map[string]string{"velho": "blog"}})
	for entry, want := range map[string]string{
		"banco-aurora/": "banco-aurora", "BANCO-*": "banco-aurora", "clientes": "banco-aurora",
		"$HOME/root/clientes": "banco-aurora", "~/root/clientes/*": "banco-aurora", "root/clientes": "banco-aurora",
		"velho": "blog", "~/root/velho": "blog", "importado": "importado",
		"banco_aurora": "banco-aurora?", "banco-auroa": "banco-aurora?", "banco_*": "banco-aurora?", "loja": "?",
	} {
		projects, inexact := terrain.Withheld([]string{entry}, folders)
		got := strings.Join(slices.Sorted(maps.Keys(projects)), " ") + strings.Repeat("?", len(inexact))
		if got != want {
			t.Errorf("%s: got %q, want %q", entry, got, want)
		}
	}
}
