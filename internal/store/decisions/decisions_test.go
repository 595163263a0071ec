package decisions

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"jardim/internal/config"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

// twoGroups has l1, l2 and l3 in g1, and l4 in g2. l2 and l3 are on one line.
func twoGroups() *snapshot.Snapshot {
	s := &snapshot.Snapshot{}
	for i, line := range []int{1, 2, 2, 4} {
		s.Records = append(s.Records, &record.Record{
			ID: fmt.Sprint("l", i+1), Project: "loja", File: "/p/FALHAS.md", Line: line, Problem: "porta ocupada",
		})
	}
	s.Groups = []*group.Group{
		{ID: "g1", Records: s.Records[:3], Typical: s.Records[0]},
		{ID: "g2", Records: s.Records[3:], Typical: s.Records[3]},
	}
	return s
}

func newFile(t *testing.T) File {
	return File{Dirs: config.Dirs{Config: t.TempDir(), Data: t.TempDir()}, Today: "2026-12-25"}
}

func TestDecideIsKept(t *testing.T) {
	list, s := newFile(t), twoGroups()
	_, decideErr := list.Add(About(s, group.Join, s.Groups...))
	got, err := list.All()
	want := []group.Decision{{
		ID: "d1", Action: group.Join, Date: "2026-12-25", Note: "porta ocupada",
		Groups: []string{"g1", "g2"}, Records: []string{"l1", "l2", "l3"}, Others: []string{"l4"},
	}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, errors.Join(decideErr, err))
	}
}

func TestSplit(t *testing.T) {
	for names, want := range map[string]string{
		"l1":               "[l1] [l2 l3]",
		"g1 l1 l3":         "[l1 l3] [l2]",
		"loja/FALHAS.md:1": "[l1] [l2 l3]",
		"/p/FALHAS.md:1":   "[l1] [l2 l3]",
		"/p/FALHAS.md:2":   "could be any of l2, l3",
		"l9":               `no record "l9"`,
		"g1":               "name the records that should leave g1",
		"l4":               "some, and not all, of one group",
		"l1 l4":            "some, and not all, of one group",
	} {
		decision, err := Split(twoGroups(), strings.Fields(names))
		if got := fmt.Sprint(decision.Records, decision.Others, err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", names, got, want)
		}
	}
}

func TestUndo(t *testing.T) {
	for id, want := range map[string]string{"": "d3", "d1": "d1", "g1": "d2", "l4": "d3", "g9": ""} {
		list, s := newFile(t), twoGroups()
		for _, g := range []*group.Group{s.Groups[0], s.Groups[0], s.Groups[1]} {
			if _, err := list.Add(About(s, group.Ignore, g)); err != nil {
				t.Fatal(err)
			}
		}
		undone, found, err := list.Undo(id)
		left, _ := list.All()
		stillThere := slices.ContainsFunc(left, func(d group.Decision) bool { return d.ID == want })
		if undone.ID != want || err != nil || found != (want != "") || stillThere {
			t.Errorf("%q: undid %q, left %v: %v", id, undone.ID, left, err)
		}
	}
}

func TestAnIDInUseIsNotGivenAgain(t *testing.T) {
	if got := freeID([]group.Decision{{ID: "d3"}, {ID: "d4"}}); got != "d5" {
		t.Errorf("got %s", got)
	}
}

func TestAMistypedDecisionIsNamed(t *testing.T) {
	list := newFile(t)
	const file = `[
{"id": "d1", "acao": "ignorar", "registros": ["l1"]},
{"id": "d2", "acao": "ignora", "registros": ["l1"]},
{"id": "d3", "acao": "ignorar"}]`
	if err := os.WriteFile(list.path(), []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	got := list.Warnings()
	if len(got) != 2 || got[0].Line != 3 || !strings.Contains(got[0].Message, `"ignora"`) || got[1].Line != 4 {
		t.Errorf("got %v", got)
	}
}
