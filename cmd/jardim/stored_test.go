package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jardim/internal/rules"
)

// The fixture is what release a9f70d0 stored, with its own listings beside it. It is never regenerated.
const storedFixture = "../../testdata/formato-1-a9f70d0"

func TestWhatAnEarlierReleaseStoredOpensWhole(t *testing.T) {
	isolate(t)
	home := t.TempDir()
	if err := os.CopyFS(home, os.DirFS(storedFixture)); err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_CONFIG_HOME", filepath.Join(home, "config"))
	t.Setenv("XDG_DATA_HOME", filepath.Join(home, "data"))
	t.Setenv("CLAUDE_CONFIG_DIR", "/tmp/casa/.claude") // where its transcripts were; only the store is left

	var groups []struct {
		ID, Estado  string
		Ocorrencias int
		Projetos    []string
		Modelo      bool
	}
	decode(t, "grupos listar --todos --json --data 2026-12-21", &groups)
	var lines []string
	for _, g := range groups {
		lines = append(lines, fmt.Sprintln(g.ID, g.Ocorrencias, g.Projetos, g.Estado, g.Modelo))
	}
	slices.Sort(lines)
	wantListing(t, "grupos.txt", strings.Join(lines, ""))

	var statuses []struct {
		ID, Estado string
		Disparos   int
	}
	decode(t, "ganchos listar --json", &statuses)
	listed := ""
	for _, rule := range statuses {
		if rule.ID != rules.UserOnly { // it is built in, and that release did not have it
			listed += fmt.Sprintln(rule.ID, rule.Estado, rule.Disparos)
		}
	}
	wantListing(t, "ganchos.txt", listed)
	wantListing(t, "decisoes.txt", printed(t, "grupos decisoes"))
	wantListing(t, "portoes.txt", printed(t, "portao listar"))

	if got := printed(t, "desfazer"); !strings.Contains(got, "d5 ") {
		t.Errorf("its last decision was not undone: %s", got)
	}
}

// printed returns the output of a command that must succeed with no warning.
func printed(t *testing.T, command string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if code := execute(strings.Fields(command), nil, &stdout, &stderr); code != 0 || stderr.Len() > 0 {
		t.Fatalf("%s: exit %d: %s", command, code, &stderr)
	}
	return stdout.String()
}

func decode[T any](t *testing.T, command string, into *T) {
	t.Helper()
	if err := json.Unmarshal([]byte(printed(t, command)), into); err != nil {
		t.Fatal(err)
	}
}

func wantListing(t *testing.T, name, got string) {
	t.Helper()
	if want, _ := os.ReadFile(filepath.Join(storedFixture, name)); got != string(want) {
		t.Errorf("%s: got\n%swant\n%s", name, got, want)
	}
}
