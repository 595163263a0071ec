//go:build unix

package sil

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/setup/config"
)

// standIn logs each call's verb, and has one occurrence with a lesson and one without.
const standIn = `#!/bin/sh
printf '%s ' "$3" >> "$2/calls"
case "$3$4" in
export) echo '{"occurrences": [{"id": "1", "evidence": "x [jardim:done]"}, {"id": "2", "evidence": "[jardim:half]"}],
  "lessons": [{"occurrence": "1"}]}' ;;
*=refused) echo '{"error": "bad TOKEN=abc123"}' >&2; exit 3 ;;
*) echo '{"id": "3"}' ;;
esac
`

func TestSend(t *testing.T) {
	program := filepath.Join(t.TempDir(), "sil")
	if err := os.WriteFile(program, []byte(standIn), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("AQA_SIL", program)
	for name, c := range map[string]struct {
		item Item
		want string
	}{
		"new":             {Item{Keys: []string{"new"}}, "init export occurrence lesson 1 <nil>"},
		"under an old id": {Item{Keys: []string{"new", "done"}}, "init export 0 <nil>"},
		"left half done":  {Item{Keys: []string{"half"}}, "init export lesson 1 <nil>"},
		"refused": {
			Item{Keys: []string{"new"}, Title: "refused"},
			"init export occurrence 0 sil occurrence: exit status 3: bad TOKEN=[REDACTED]",
		},
	} {
		project := t.TempDir()
		sent, err := Send(config.Dirs{Data: t.TempDir()}, project, []Item{c.item})
		calls, _ := os.ReadFile(filepath.Join(project, "calls"))
		if got := fmt.Sprintf("%s%d %v", calls, sent, err); got != c.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestOnlyTheTopCandidatesGo(t *testing.T) {
	r := &record.Record{File: "/p/FALHAS.md", Line: 3, Problem: "porta ocupada"}
	g := &group.Group{ID: "g1", Aliases: []string{"g0"}, Records: []*record.Record{r}, Typical: r, Count: 2}
	g.Candidate = true
	items := Candidates(&snapshot.Snapshot{Groups: slices.Repeat([]*group.Group{g}, 7)})
	if len(items) != 5 || items[0].Evidence != "2x: /p/FALHAS.md:3" || fmt.Sprint(items[0].Keys) != "[g1 g0]" {
		t.Errorf("got %+v", items)
	}
}
