package pipeline

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"jardim/internal/base/fsx"
	"jardim/internal/dev/synth"
)

func TestKeptReplaysChangeNoProposal(t *testing.T) {
	const fails = "! zap --all => zap: unknown option --all\n$ zap => ok"
	home, logs := t.TempDir(), t.TempDir()
	g := gardenAt(home)
	var seen []string
	for i, change := range []struct{ file, steps string }{
		{"a", fails}, {"b", fails}, {"c", fails}, {"b", fails + "\n" + fails}, {"d", "$ zap --all => ok"},
	} {
		script := fmt.Sprintf("2026-01-0%d /p/%s\n%s", change.file[0]-'a'+1, change.file, change.steps)
		put(t, filepath.Join(logs, change.file+".jsonl"), []byte(synth.Script(script)))
		proposals := func(g *Garden) (all string) {
			for _, p := range runOn(t, g, Scope{Sessions: []string{logs}}).Proposals {
				all += fmt.Sprintln(p.Pattern, p.Error, p.Does(), p.Replay)
			}
			return all
		}
		kept, fresh := proposals(g), proposals(gardenAt(t.TempDir()))
		if kept != fresh || kept != proposals(g) {
			t.Errorf("change %d: got\n%swant\n%s", i, kept, fresh)
		}
		seen = append(seen, kept)
	}
	if len(slices.Compact(seen)) < 4 || !fsx.IsFile(g.Dirs.InData("ensaios.cache")) {
		t.Errorf("the changes must show in the proposals, and the replays be kept: %q", seen)
	}
}
