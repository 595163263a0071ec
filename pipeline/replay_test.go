package pipeline

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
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

func TestKeptNotesHideNoCorrection(t *testing.T) {
	logs, g := t.TempDir(), gardenAt(t.TempDir())
	proposals := func(g *Garden) (all string) {
		for _, p := range runOn(t, g, Scope{Sessions: []string{logs}}).Proposals {
			all += fmt.Sprintln(p.Pattern, p.GateCommand)
		}
		return all
	}
	const turn = "> go on\n$ make test => ok\n$ zap --all => ok\n< done"
	const ban, redTests = "no, never run `zap --all`, I told you", "wrong, the tests are failing now"
	for i, said := range []string{"no, that's the wrong colour", ban, redTests, redTests, ban} {
		script := fmt.Sprintf("2026-01-0%d /p/a\n%s\n> %s", i+1, turn, said)
		put(t, filepath.Join(logs, fmt.Sprint(i, ".jsonl")), []byte(synth.Script(script)))
		if kept, fresh := proposals(g), proposals(gardenAt(t.TempDir())); kept != fresh {
			t.Errorf("session %d: got\n%swant\n%s", i, kept, fresh)
		}
	}
	if again := proposals(g); !strings.Contains(again, "zap") || !strings.Contains(again, "make test") {
		t.Errorf("the ban and the gate must both be proposed: %q", again)
	}
}
