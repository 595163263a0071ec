package pipeline

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"testing"

	"jardim/internal/config"
	"jardim/internal/model/group"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/propose"
	"jardim/internal/store/decisions"
	"jardim/report"
)

func demoRun(t *testing.T, g *Garden) *snapshot.Snapshot {
	t.Helper()
	demo := Scope{Roots: []string{"../testdata/demo/projetos"}, Sessions: []string{"../testdata/demo/sessoes"}}
	return runOn(t, g, demo)
}

// frozen is all that a snapshot holds, as text. Neighbours refer to each other, so they are named by id.
func frozen(t *testing.T, s *snapshot.Snapshot) string {
	t.Helper()
	flat := *s
	flat.Groups = nil
	var neighbours []string
	for _, g := range s.Groups {
		copied := *g
		copied.Maybe = nil
		flat.Groups = append(flat.Groups, &copied)
		for _, neighbour := range g.Maybe {
			neighbours = append(neighbours, g.ID+neighbour.Group.ID)
		}
	}
	data, err := json.Marshal(flat)
	must(t, err)
	return fmt.Sprint(string(data), neighbours)
}

func TestNothingChangesASnapshot(t *testing.T) {
	g := gardenAt(t.TempDir())
	s := demoRun(t, g)
	before := frozen(t, s)

	report.Markdown(s, "/")
	report.Ladder(s, "/")
	report.DoubtsQuestion(s, report.Doubts(s, 20))
	for _, each := range s.Groups {
		report.GroupDetail(s, each)
	}
	g.Warn(s)
	_, pageErr := report.HTML(s, "/")
	_, decideErr := decisionsOf(g).Add(decisions.About(s, group.Join, s.Groups[0], s.Groups[1]))
	must(t, errors.Join(pageErr, decideErr, report.JSON(io.Discard, s), Export(s, t.TempDir(), "csv")))
	demoRun(t, g)

	if frozen(t, s) != before {
		t.Error("the snapshot changed")
	}
}

func TestLatestSeesWhatTheRunSaw(t *testing.T) {
	g := gardenAt(t.TempDir())
	want := frozen(t, demoRun(t, g))
	latest, err := g.Latest()
	must(t, err)
	if got := frozen(t, latest); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestALaterReplayAgreesWithTheRun(t *testing.T) {
	s := demoRun(t, gardenAt(t.TempDir()))
	if len(s.Proposals) == 0 {
		t.Fatal("the demo has no proposal")
	}
	for _, proposal := range s.Proposals {
		if got := propose.After(
			s,
		).Replay(
			proposal.Rule,
		); proposal.IsRule() &&
			!reflect.DeepEqual(got, proposal.Replay) {
			t.Errorf("%s: got %+v, want %+v", proposal.ID, got, proposal.Replay)
		}
	}
}

func decisionsOf(g *Garden) decisions.File { return decisions.File{Dirs: g.Dirs, Today: g.Today} }

func TestDecisionsReachTheNextAnalysis(t *testing.T) {
	g := gardenAt(t.TempDir())
	s := demoRun(t, g)
	moved := s.Groups[0].Records[0].ID
	sizeOfItsGroup := func() int {
		latest, err := g.Latest()
		must(t, err)
		holder, err := latest.Find(moved)
		must(t, err)
		return len(holder.Records)
	}
	split, err := decisions.Split(s, []string{moved})
	must(t, err)
	_, err = decisionsOf(g).Add(split)
	if err != nil || sizeOfItsGroup() != 1 {
		t.Errorf("it did not leave its group: %v", err)
	}
	_, _, err = decisionsOf(g).Undo("")
	if err != nil || sizeOfItsGroup() != len(s.Groups[0].Records) {
		t.Errorf("it did not go back: %v", err)
	}
}

func TestDecisionsInWindows1252StillCountAndAreNotRewritten(t *testing.T) {
	g := gardenAt(t.TempDir())
	ignored := demoRun(t, g).Groups[0].Records[0].ID
	file := g.Dirs.InConfig(config.DecisionsFile)
	saved := "[\n{\"acao\": \"ignorar\", \"nota\": \"li\xe7\xe3o\", \"registros\": [\"" + ignored + "\"]}]"
	put(t, file, []byte(saved))

	s := demoRun(t, g)
	holder, err := s.Find(ignored)
	must(t, err)
	want := "[" + file + ":2: some characters could not be read; save the file as UTF-8]"
	if !holder.Ignored || fmt.Sprint(s.Warnings) != want {
		t.Errorf("ignored: %v, warnings: %v", holder.Ignored, s.Warnings)
	}
	_, err = decisionsOf(g).Add(decisions.About(s, group.Ignore, s.Groups[0]))
	if after, _ := os.ReadFile(file); err == nil || string(after) != saved {
		t.Errorf("got %v, and %q", err, after)
	}
}
