package store

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"

	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/model/record"
	"jardim/internal/store/table"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(content), 0o600))
}

// visited is a store with the batches that it had when it was opened.
type visited struct {
	*Store
	Batches map[string]arrow.Record
}

// visit opens the store, saves a source if one is given, and closes it.
func visit(t *testing.T, dirs config.Dirs, saved ...record.Source) visited {
	t.Helper()
	var lock sync.Mutex
	batches := map[string]arrow.Record{}
	s, err := Open(dirs, func() { t.Fatal("the store was left locked") }, func(name string, batch arrow.Record) error {
		lock.Lock()
		defer lock.Unlock()
		batches[name] = batch
		return nil
	})
	must(t, err)
	defer s.Close()
	if len(saved) > 0 {
		must(t, s.Write("a", Sources.Batch(table.Pointers(saved))))
	}
	return visited{s, batches}
}

func TestWhatIsWrittenIsThereNextTime(t *testing.T) {
	dirs := config.Dirs{Data: t.TempDir()}
	want := []record.Source{{
		Path:     "/p/s.jsonl",
		Gone:     true,
		Meta:     record.Meta{ID: "s", Cwd: "/p"},
		Steps:    []record.Step{{Line: 2, ResultLine: 3, Text: "ls", Output: "a"}},
		Records:  []record.Record{{ID: "r", Problem: "quebrou", Fix: "consertar"}},
		Warnings: []text.Warning{{Line: 4, Message: "cut short"}},
	}}
	visit(t, dirs, want...)
	got, err := Sources.Rows(visit(t, dirs).Batches["a"])
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	if format, _ := os.ReadFile(dirs.InData(formatFile)); string(format) != "1\n" {
		t.Errorf("the format is stated as %q", format)
	}
}

func columnNames(fields []arrow.Field, prefix string) []string {
	var names []string
	for _, field := range fields {
		names = append(names, prefix+field.Name)
		if list, ok := field.Type.(*arrow.ListType); ok {
			if row, ok := list.Elem().(*arrow.StructType); ok {
				names = append(names, columnNames(row.Fields(), field.Name+".")...)
			}
		}
	}
	return names
}

func TestReleasedColumnsKeepTheirNames(t *testing.T) {
	have := columnNames(Sources.Batch(nil).Schema().Fields(), "")
	for prefix, names := range map[string]string{
		"": `arquivo tamanho modificado bordas leitor catalogo sumiu repositorio agente sessao mae cwd subagente
			inicio cursor`,
		"passos.": `tipo chave chamada linha linha_resultado hora ferramenta texto resumo cwd resultado codigo saida
			marcas`,
		"registros.": `id tipo linha data hora problema correcao origem vezes evidencia ferramenta comando culpado
			funcionou assinatura classe armadilha assunto oculto`,
		"avisos.": "linha mensagem",
	} {
		for name := range strings.FieldsSeq(names) {
			if !slices.Contains(have, prefix+name) {
				t.Errorf("column %s%s is gone", prefix, name)
			}
		}
	}
}

func TestDamagedFilesAreSetAside(t *testing.T) {
	dirs := config.Dirs{Data: t.TempDir()}
	visit(t, dirs, record.Source{Path: "a"})
	put(t, dirs.InData(folder, "notes.txt"), "not the store's")
	path := dirs.InData(folder, "b.arrow")
	var wantAside []string
	for _, ending := range []string{".danificado", ".danificado-2"} {
		put(t, path, "junk")
		sound, damaged, aside, err := Inspect(dirs)
		must(t, err)
		if sound != 1 || len(damaged) != 1 || !slices.Equal(aside, wantAside) {
			t.Fatalf("inspected as %d, %v, %q", sound, damaged, aside)
		}
		s := visit(t, dirs)
		want := "damaged (not an Arrow file written by jardim) and set aside as b.arrow" + ending +
			"; sources that still exist are read again"
		if len(s.Batches) != 1 || !slices.Equal(s.Warnings, []text.Warning{{File: path, Message: want}}) {
			t.Fatalf("opened with %d batches and %v", len(s.Batches), s.Warnings)
		}
		wantAside = append(wantAside, path+ending)
	}
}

func TestANewerStoreIsNotTouched(t *testing.T) {
	dirs := config.Dirs{Data: t.TempDir()}
	put(t, dirs.InData(formatFile), "2\n")
	put(t, dirs.InData(folder, "a.arrow"), "of a later format")
	if _, err := Open(dirs, nil, nil); !errors.Is(err, table.ErrNewer) {
		t.Errorf("got %v", err)
	}
	_, err := os.Stat(dirs.InData(folder, "a.arrow"))
	must(t, err)
}

func TestAnUnreadableFileIsNotDamaged(t *testing.T) {
	dirs := config.Dirs{Data: t.TempDir()}
	path := dirs.InData(folder, "a.arrow")
	must(t, os.MkdirAll(path, 0o700))
	if _, err := Open(dirs, nil, nil); err == nil {
		t.Fatal("the store opened")
	}
	must(t, os.Remove(path))
	visit(t, dirs)
}

func TestAMissingFileIsToldOnceAndRemembered(t *testing.T) {
	for _, lost := range []string{filepath.Join(folder, "a"+extension), folder} {
		dirs := config.Dirs{Data: t.TempDir()}
		visit(t, dirs, record.Source{Path: "/p/s.jsonl"})
		must(t, os.RemoveAll(dirs.InData(lost)))
		if _, faults, _, err := Inspect(dirs); err != nil || len(faults) != 1 {
			t.Errorf("%s: before a run, %v, %v", lost, faults, err)
		}
		first, second := visit(t, dirs, record.Source{Path: "/p/t.jsonl"}).Warnings, visit(t, dirs).Warnings
		if len(first) != 1 || first[0].File != dirs.InData(folder, "a"+extension) || len(second) != 0 {
			t.Errorf("%s: told %v, then %v", lost, first, second)
		}
		if _, faults, marks, err := Inspect(dirs); err != nil || len(faults) != 0 || len(marks) != 1 {
			t.Errorf("%s: after a run, %v, %v, %v", lost, faults, marks, err)
		}
	}
}
