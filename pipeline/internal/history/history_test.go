package history

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"jardim/internal/config"
	"jardim/internal/dev/synth"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/pipeline/internal/crawl"
)

const (
	firstDay  = "2026-01-01 /p/a\n! jq . => bash: jq: command not found\n"
	secondTry = "! yq . => bash: yq: command not found\n"
)

// disk is a folder of transcripts and the store that follows it.
type disk struct {
	t      *testing.T
	folder string
	dirs   config.Dirs
}

func newDisk(t *testing.T) disk {
	return disk{t: t, folder: t.TempDir(), dirs: config.Dirs{Data: t.TempDir()}}
}

func (d disk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d disk) path(name string) string { return filepath.Join(d.folder, name) }

func (d disk) write(name, content string) { d.must(os.WriteFile(d.path(name), []byte(content), 0o600)) }

// with opens the store afresh, so that only what was saved is there.
func (d disk) with(work func(h *History)) {
	h, err := Open(d.dirs, nil)
	d.must(err)
	defer h.Close()
	work(h)
}

func (d disk) layout() *crawl.Layout {
	return crawl.NewLayout(d.dirs, config.Settings{}, crawl.Area{Sessions: []string{d.folder}})
}

func (d disk) update() (skipped Skipped, bytesRead int64) {
	layout := d.layout()
	progress := func(done, _ int64) { bytesRead = done }
	d.with(func(h *History) {
		reader := Reader{Layout: layout, Knowledge: knowledge.OrBuiltIn(nil), Progress: progress}
		skipped = h.Update(layout.Crawl().Files, reader)
		h.StartSaving()
		d.must(h.Saved())
	})
	return skipped, bytesRead
}

// stored lists each source with its number of records.
func (d disk) stored() string {
	var all []string
	d.with(func(h *History) {
		for _, src := range h.Sources {
			all = append(all, fmt.Sprintf("%s %d gone=%v", filepath.Base(src.Path), len(src.Records), src.Gone))
		}
	})
	slices.Sort(all)
	return strings.Join(all, "; ")
}

func TestUpdate(t *testing.T) {
	log := synth.Script(firstDay + secondTry)
	half := strings.Join(strings.SplitAfter(log, "\n")[:2], "")
	for name, c := range map[string]struct {
		change func(d disk)
		want   string
	}{
		"untouched": {func(disk) {}, "s.jsonl 1 gone=false"},
		"grown":     {func(d disk) { d.write("s.jsonl", log) }, "s.jsonl 2 gone=false"},
		"deleted":   {func(d disk) { d.must(os.Remove(d.path("s.jsonl"))) }, "s.jsonl 1 gone=true"},
		"moved":     {func(d disk) { d.must(os.Rename(d.path("s.jsonl"), d.path("t.jsonl"))) }, "t.jsonl 1 gone=false"},
		"emptied":   {func(d disk) { d.write("s.jsonl", "") }, "s.jsonl 1 gone=true"},
		"cut back": {
			func(d disk) { d.write("s.jsonl", strings.SplitAfter(log, "\n")[0]) },
			"s.jsonl 0 gone=false; s.jsonl 1 gone=true",
		},
	} {
		d := newDisk(t)
		d.write("s.jsonl", half)
		d.update()
		c.change(d)
		d.update()
		if got := d.stored(); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestOnlyWhatChangedIsRead(t *testing.T) {
	d := newDisk(t)
	log := synth.Script(firstDay)
	d.write("s.jsonl", log)
	_, first := d.update()
	_, second := d.update()
	if first != int64(len(log)) || second != 0 {
		t.Errorf("read %d of %d bytes, and then %d", first, len(log), second)
	}
}

func TestSkippedFilesAreAccountedFor(t *testing.T) {
	d := newDisk(t)
	d.write("metrics.jsonl", `{"loss": 0.3}`+"\n")
	d.write("broken.jsonl.zst", "no archive")
	skipped, _ := d.update()
	if skipped.Foreign != 1 || len(skipped.Unread) != 1 || skipped.Unread[0].File != d.path("broken.jsonl.zst") {
		t.Errorf("got %+v", skipped)
	}
}

func TestForgottenEvidenceStaysAway(t *testing.T) {
	d := newDisk(t)
	old := synth.Script(firstDay)
	d.write("old.jsonl", old)
	d.write("copy.jsonl", old)
	d.write("new.jsonl", synth.Script("2026-06-01 /p/a\n"+secondTry))
	d.update()
	d.with(func(h *History) {
		selection := h.Select(Choice{
			Sources: h.Sources, Today: "2026-12-25", Layout: d.layout(),
			IsOld: func(date string) bool { return date < "2026-03-01" },
		})
		if selection.Records != 1 || selection.Commands != 1 || selection.Sources != 2 || len(h.Forgotten) > 0 {
			t.Errorf("got %+v", selection)
		}
		d.must(h.Forget(selection))
	})
	d.write("later.jsonl", old)
	d.update()
	const want = "copy.jsonl 0 gone=false; later.jsonl 0 gone=false; new.jsonl 1 gone=false; old.jsonl 0 gone=false"
	if got := d.stored(); got != want {
		t.Errorf("got %s", got)
	}
}

func TestIdentitiesLast(t *testing.T) {
	d := newDisk(t)
	want := group.Identities{
		OfRecord: map[string]string{"l1": "g1"},
		Born:     map[string]int{"g1": 0, "g2": 1},
		Alias:    map[string]string{"g2": "g1"},
	}
	d.with(func(h *History) {
		d.must(h.SaveIdentities(want))
	})
	d.with(func(h *History) {
		if !reflect.DeepEqual(h.Identities, want) {
			t.Errorf("got %+v", h.Identities)
		}
	})
}
