package pipeline

import (
	"path/filepath"
	"testing"

	"jardim/internal/rules/approval"
)

const portLesson = "| date | what broke | fix |\n|---|---|---|\n" +
	"| 2026-12-01 | the server stopped with `EADDRINUSE: address already in use` | see who holds the port |\n"

func TestALookAtThePastKeepsThePresent(t *testing.T) {
	root, g := t.TempDir(), gardenAt(t.TempDir())
	put(t, filepath.Join(root, "loja", "LESSONS.md"), []byte(portLesson))
	scope := Scope{Roots: []string{root}}
	proposed := runOn(t, g, scope).Proposals

	then := *g
	then.Today = "2026-06-01"
	if past := runOn(t, &then, scope); len(past.Records) > 0 {
		t.Errorf("June has %d records", len(past.Records))
	}
	pending, err := approval.Desk{Dirs: g.Dirs}.Pending()
	must(t, err)
	_, results, err := g.Search("EADDRINUSE", 1)
	if err != nil || len(results) != 1 || len(pending) == 0 || len(pending) != len(proposed) {
		t.Errorf("%d results, %d of %d proposals: %v", len(results), len(pending), len(proposed), err)
	}
}
