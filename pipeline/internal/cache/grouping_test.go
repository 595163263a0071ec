package cache

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"jardim/cluster"
	"jardim/internal/config"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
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

func someOptions() cluster.Options {
	return cluster.Options{
		Identities: group.NewIdentities(),
		Decisions:  []group.Decision{{Action: group.Resolve, Date: "2026-03-03", Records: []string{"l4"}}},
	}
}

// regroup reports whether the records had to be grouped, which is when the file is replaced.
func regroup(t *testing.T, a Atlas, options cluster.Options) (groups []*group.Group, anew bool) {
	t.Helper()
	before, _ := os.Stat(a.Dirs.InData(groupingFile))
	groups = a.Group(someRecords(), options)
	after, err := os.Stat(a.Dirs.InData(groupingFile))
	if err != nil {
		t.Fatal(err)
	}
	return groups, before == nil || !os.SameFile(before, after)
}

func newAtlas(t *testing.T) Atlas { return Atlas{Dirs: config.Dirs{Data: t.TempDir()}} }

func TestRecalledGroupsAreThoseThatGroupingGives(t *testing.T) {
	a, options := newAtlas(t), someOptions()
	regroup(t, a, options)
	got, anew := regroup(t, a, options)
	if anew {
		t.Error("the same records were grouped again")
	}
	if want := cluster.Group(someRecords(), options); !reflect.DeepEqual(got, want) || len(got) != 3 {
		t.Errorf("got %d groups, which differ from the %d that grouping gives", len(got), len(want))
	}
}

func TestAnyOtherOptionGroupsAgain(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "lexico.txt"), []byte("cupom = voucher\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	own, err := knowledge.Load(folder)
	if err != nil {
		t.Fatal(err)
	}
	for name, change := range map[string]func(*cluster.Options){
		"knowledge":  func(o *cluster.Options) { o.Knowledge = own },
		"threshold":  func(o *cluster.Options) { o.Threshold = 0.5 },
		"decisions":  func(o *cluster.Options) { o.Decisions = nil },
		"opinions":   func(o *cluster.Options) { o.Opinions.Parts = [][]string{{"l0", "l4"}} },
		"identities": func(o *cluster.Options) { o.Identities.Alias["old"] = "new" },
	} {
		a, options := newAtlas(t), someOptions()
		regroup(t, a, options)
		change(&options)
		if _, anew := regroup(t, a, options); !anew {
			t.Errorf("other %s: the old groups were taken", name)
		}
	}
}

func TestEveryFieldOfARecordIsInItsFingerprint(t *testing.T) {
	blank := fingerprintOf([]*record.Record{{}})
	for field := range reflect.TypeFor[record.Record]().Fields() {
		var r record.Record
		switch value := reflect.ValueOf(&r).Elem().FieldByIndex(field.Index); {
		case field.Name == "Broke", field.Name == "Confined", field.Name == "Output": // no grouping reads these
			continue
		case value.CanInt():
			value.SetInt(1)
		case value.Kind() == reflect.Bool:
			value.SetBool(true)
		default:
			value.SetString("x")
		}
		if fingerprintOf([]*record.Record{&r}) == blank {
			t.Errorf("%s is left out", field.Name)
		}
	}
}

func TestADamagedCopyIsNeverTaken(t *testing.T) {
	a, options := newAtlas(t), someOptions()
	regroup(t, a, options)
	path := a.Dirs.InData(groupingFile)
	sound, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	given := inputsOf(someRecords(), options).with(options.Identities)
	for at := 0; at < len(sound); at += 7 {
		sound[at] ^= 1
		if err := os.WriteFile(path, sound, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, known := a.recallGroups(given, someRecords(), nil); known {
			t.Errorf("a flipped bit in byte %d went unnoticed", at)
		}
		sound[at] ^= 1
	}
}

func TestClearLeavesNothingOfTheEvidence(t *testing.T) {
	a := newAtlas(t)
	regroup(t, a, someOptions())
	if err := a.Clear(); err != nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(a.Dirs.Data); len(left) > 0 {
		t.Errorf("%s is left", left[0].Name())
	}
}
