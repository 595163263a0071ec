package cache

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"testing"

	"jardim/cluster"
	"jardim/internal/config"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

func someRecords() (all []*record.Record) {
	for i, problem := range []string{
		"a porta 3000 estava ocupada", "porta 8080 ocupada por outro processo", "o cupom venceu antes da hora",
		"o cupom de frete venceu antes da hora", "a fonte do título não carregou",
	} {
		all = append(all, &record.Record{
			ID: fmt.Sprint("l", i), Kind: record.Lesson, Project: fmt.Sprint("p", i), Date: "2026-03-02", Line: i,
			Problem: problem, Fix: "escrever um teste",
		})
	}
	return all
}

func saved(t *testing.T) (Cache, *snapshot.Snapshot) {
	t.Helper()
	s := &snapshot.Snapshot{}
	s.Records = someRecords()
	s.Groups, _ = cluster.Group(s.Records, cluster.Options{})
	s.Groups[1].Maybe = []group.Neighbour{{Group: s.Groups[2], Similarity: 0.2}}
	for _, g := range s.Groups[:2] {
		g.Trap = &group.Trap{ID: "porta"}
	}
	s.Groups[2].Trap = s.Groups[1].Trap
	c := Cache{Dirs: config.Dirs{Data: t.TempDir()}}
	if err := c.Save(s, Stamp{Grouping: 7}); err != nil {
		t.Fatal(err)
	}
	return c, s
}

func TestACopyIsTheSnapshotThatWasSaved(t *testing.T) {
	c, want := saved(t)
	got, stamp := c.Load()
	if !reflect.DeepEqual(got, want) || stamp.Grouping != 7 {
		t.Fatalf("got %+v with the stamp %v, want %+v", got, stamp, want)
	}
	if got.Groups[0].Records[0] != got.Records[0] || got.Groups[1].Trap != got.Groups[2].Trap {
		t.Error("what was shared has been copied")
	}
}

func TestADamagedCopyIsNeverTaken(t *testing.T) {
	c, _ := saved(t)
	sound, err := os.ReadFile(c.path())
	if err != nil {
		t.Fatal(err)
	}
	for at := 0; at < len(sound); at += 7 {
		flipped := slices.Clone(sound)
		flipped[at] ^= 1
		for _, damaged := range [][]byte{flipped, sound[:at]} {
			if err := os.WriteFile(c.path(), damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			if found, _ := c.Load(); found != nil {
				t.Errorf("damage at byte %d went unnoticed", at)
			}
		}
	}
}

func TestClearLeavesNothingOfTheEvidence(t *testing.T) {
	c, _ := saved(t)
	if err := errors.Join(os.WriteFile(c.Dirs.InData("agrupamento.cache"), nil, 0o600), c.Clear()); err != nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(c.Dirs.Data); len(left) > 0 {
		t.Errorf("%s is left", left[0].Name())
	}
}
