//go:build unix

package exchange

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"jardim/internal/config"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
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
		item SILItem
		want string
	}{
		"new":             {SILItem{Keys: []string{"new"}}, "init export occurrence lesson 1 <nil>"},
		"under an old id": {SILItem{Keys: []string{"new", "done"}}, "init export 0 <nil>"},
		"left half done":  {SILItem{Keys: []string{"half"}}, "init export lesson 1 <nil>"},
		"refused": {
			SILItem{Keys: []string{"new"}, Title: "refused"},
			"init export occurrence 0 sil occurrence: exit status 3: bad TOKEN=[REDACTED]",
		},
	} {
		project := t.TempDir()
		sent, err := SendToSIL(config.Dirs{Data: t.TempDir()}, project, []SILItem{c.item})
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
	items := CandidateItems(&snapshot.Snapshot{Groups: slices.Repeat([]*group.Group{g}, 7)})
	if len(items) != 5 || items[0].Evidence != "2x: /p/FALHAS.md:3" || fmt.Sprint(items[0].Keys) != "[g1 g0]" {
		t.Errorf("got %+v", items)
	}
}
