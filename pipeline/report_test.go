package pipeline

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"jardim/internal/base/fsx"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
	"jardim/report"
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
	pending, err := approval.Proposals{Dirs: g.Dirs}.Pending()
	must(t, err)
	_, results, err := g.Search("EADDRINUSE", 1)
	if err != nil || len(results) != 1 || len(pending) == 0 || len(pending) != len(proposed) {
		t.Errorf("%d results, %d of %d proposals: %v", len(results), len(pending), len(proposed), err)
	}
}

// lessonsAndRules is a root with one project's lesson, for a user who has some rules.
func lessonsAndRules(t *testing.T, rulesJSON string) (*Garden, Scope) {
	t.Helper()
	root, g := t.TempDir(), gardenAt(t.TempDir())
	put(t, filepath.Join(root, "loja", "LESSONS.md"), []byte(portLesson))
	put(t, filepath.Join(root, "blog", "README.md"), nil)
	put(t, g.Dirs.InConfig(rules.File), []byte(rulesJSON))
	return g, Scope{Roots: []string{root}}
}

func TestARuleForNoProjectIsWarnedOf(t *testing.T) {
	g, scope := lessonsAndRules(t, `[{"id": "a", "padrao": "a", "projetos": ["loja", "blog", "Loja", "/gone/x"]}]`)
	got := fmt.Sprint(runOn(t, g, scope).Warnings)
	if !regexp.MustCompile(`^[^"]*"Loja"[^"]*"/gone/x"[^"]*$`).MatchString(got) {
		t.Errorf("got %s", got)
	}
}

func TestForgettingAProjectSwitchesOffWhatOnlyItTaught(t *testing.T) {
	g, scope := lessonsAndRules(t, `[{"id": "own", "erro": "a", "aprendido_em": ["loja"]},
		{"id": "shared", "erro": "b", "aprendido_em": ["loja", "blog"]}, {"id": "other", "erro": "c"}]`)
	runOn(t, g, scope)
	var told Loss
	must(t, g.Forget(Forgetting{Project: "loja"}, func(loss Loss) bool {
		told = loss
		return true
	}))
	all, _ := rules.Load(g.Dirs)
	off := without(all, func(rule *rules.Compiled) bool { return !rule.Off })
	if fmt.Sprint(told.Off, told.Left) != "[own] [shared]" || len(off) != 1 || off[0].ID != "own" {
		t.Errorf("told %+v, and %d are off", told, len(off))
	}
}

func TestNoReportIsWrittenIfItsEvidenceWasNotSaved(t *testing.T) {
	g, scope := lessonsAndRules(t, "[]")
	// While the files are read, a folder takes the place of the store's file of lessons.
	finished := gardenAt(t.TempDir())
	runOn(t, finished, scope)
	shards, _ := filepath.Glob(finished.Dirs.InData("*/licoes.*"))
	g.Progress = func(_, _ int64) {
		for _, shard := range shards {
			put(t, filepath.Join(g.Dirs.Data, strings.TrimPrefix(shard, finished.Dirs.Data), "taken"), nil)
		}
	}
	if _, _, err := g.Run(scope, Output{}); err == nil || len(fsx.Entries(g.Settings.Reports)) > 0 {
		t.Errorf("got %v, and the reports %q", err, fsx.Entries(g.Settings.Reports))
	}
}

func TestARuleIsNotActiveWhereTheHookIsSkipped(t *testing.T) {
	g, scope := lessonsAndRules(t, "[]")
	settings := filepath.Join(g.Dirs.Home, ".claude", "settings.json")
	const entry = `{"type": "command", "command": "jardim-gancho"}`
	put(t, settings, []byte(`{"hooks": {"PreToolUse": [{"hooks": [`+entry+`]}]}}`))
	put(t, filepath.Join(g.Dirs.Home, ".claude", "projects", "p", "s.jsonl"), made(t, 1))
	// A session long after the installation, with no trace of the hook, shows that it is skipped.
	for _, daysAgo := range []int{0, 9} {
		installed := time.Now().AddDate(0, 0, -daysAgo)
		must(t, os.Chtimes(settings, installed, installed))
		found := runOn(t, g, scope)
		saysSkipped := strings.Contains(string(report.Markdown(found, "")), "jardim doctor")
		if skipped := daysAgo > 0; found.Guards[0].Installed == skipped || saysSkipped != skipped {
			t.Errorf("%d days: installed %v, skipped by %q", daysAgo, found.Guards[0].Installed, found.Skipping)
		}
	}
}
